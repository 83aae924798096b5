"""What the API and the workers read from the environment."""

from pathlib import Path

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from pairbench.catalog import NATIVE_DIR


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PAIRBENCH_", env_ignore_empty=True)

    # The URLs hold passwords.
    database_url: str = Field(repr=False)
    redis_url: str = Field(repr=False)
    # Without a token, every write is refused.
    token: SecretStr | None = None
    dashboard_dir: Path = NATIVE_DIR.parent / "frontend" / "dist"
    # How long a silent worker keeps its piece.
    lease_seconds: float = Field(default=20, gt=0)
