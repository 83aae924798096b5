"""What the API and the workers read from the environment."""

from pathlib import Path

from pydantic import Field, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from pairbench.catalog import NATIVE_DIR
from pairbench.sweep import MAX_CELLS


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PAIRBENCH_", env_ignore_empty=True)

    # The URLs hold passwords.
    database_url: str = Field(repr=False)
    redis_url: str = Field(repr=False)
    # The first admin token, which makes the others.
    token: SecretStr | None = None
    private_reads: bool = False
    dashboard_dir: Path = NATIVE_DIR.parent / "frontend" / "dist"
    # How long a silent worker keeps its piece.
    lease_seconds: float = Field(default=20, gt=0)

    max_body_bytes: PositiveInt = 4 << 20
    max_upload_bytes: PositiveInt = 256 << 20
    max_cells: int = Field(default=MAX_CELLS, gt=0, le=MAX_CELLS)
    max_job_seconds: PositiveInt = 48 * 3600
    max_queued_jobs: PositiveInt = 1000
    max_requests_per_minute: PositiveInt = 12_000
