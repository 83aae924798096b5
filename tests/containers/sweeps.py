"""A sweep of a user's own scheme, whose C is generated where it is measured."""

from pairbench.model.native import NATIVE_DIR
from tests.running import SWEEP

_TEXT = (NATIVE_DIR / "schemes/cp-abe/ac17-lu.scheme.toml").read_text()
SUBMITTED = SWEEP | {"schemes": [], "descriptions": [_TEXT.replace("AC17-LU", "My ABE")]}
