"""What all tables share."""

from datetime import datetime
from typing import Annotated, Any, ClassVar

from sqlalchemy import ARRAY, JSON, BigInteger, DateTime, Identity, MetaData, Text, func
from sqlalchemy.orm import DeclarativeBase, mapped_column

Key = Annotated[str, mapped_column(primary_key=True)]
Serial = Annotated[int, mapped_column(Identity(), primary_key=True)]
Created = Annotated[datetime, mapped_column(server_default=func.now())]
Flag = Annotated[bool, mapped_column(server_default="false")]
Count = Annotated[int, mapped_column(server_default="0")]


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "%(table_name)s_by_%(column_0_N_name)s",
            "uq": "%(table_name)s_unique_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        str: Text,
        int: BigInteger,
        datetime: DateTime(timezone=True),
        list[int]: ARRAY(BigInteger),
        list[str]: ARRAY(Text),
        # Not JSONB, which would reorder a placement's components.
        dict[str, Any]: JSON,
    }
