"""The one way in which long lists are cut into pages."""

from typing import Generic, TypeVar

from pydantic import BaseModel

Item = TypeVar("Item")


class Page(BaseModel, Generic[Item]):
    """Pass `next` as `cursor` to get the following page. It is null on the last one."""

    items: list[Item]
    next: str | None


def page(rows: list[tuple[int, Item]], limit: int) -> Page[Item]:
    """Makes a page of items with their positions. One row past `limit` shows that more follow."""
    cursor = str(rows[limit - 1][0]) if len(rows) > limit else None
    return Page(items=[item for _, item in rows[:limit]], next=cursor)
