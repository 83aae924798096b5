"""Errors, digests, paging, metering, and reading what users type."""

from pairbench.common.digests import digest
from pairbench.common.errors import InputError, in_field
from pairbench.common.inputs import one_of, resolve
from pairbench.common.lists import group_by, round_robin
from pairbench.common.metering import spend
from pairbench.common.text import decode_text, join_words, shorten
