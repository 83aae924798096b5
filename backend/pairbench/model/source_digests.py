"""Source files as tokens, so that comments and layout are no part of the code's identity."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache

from pairbench.common import digest

_C = re.compile(
    r"""(?P<ignored> /\*.*?\*/ | //[^\n]* )
      | (?P<include> \#[ \t]*include[ \t]*"[^"\n]*" )
      | (?P<directive> \#[ \t]*define[ \t]+\w+\(? | \# )
      | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
      | \w+ | <<= | >>= | -> | \+\+ | -- | << | >> | && | \|\| | [-+*/%&|^<>=!]= | \S | \n""",
    re.VERBOSE | re.DOTALL,
)
_CMAKE = re.compile(r'"(?:\\.|[^"\\])*"|#[^\n]*|[()]|[^\s()#"]+')
# These commands say which files make which targets. Few of their arguments can change the code.
_LISTING = {
    *("add_executable", "add_library", "target_sources", "file", "foreach", "endforeach"),
    *("get_filename_component", "string", "include_directories", "target_include_directories"),
    *("target_link_libraries", "pb_family", "pb_portable_library"),
}
_LIBRARIES = ("add_library", "pb_portable_library")
_WARNING = re.compile(r"-W(?![alp],).*")


@lru_cache(maxsize=1024)
def c_digest(source: str) -> str:
    """Digests C source, ignoring comments, layout and the paths of our own headers."""
    tokens, in_directive = [], False
    for match in _C.finditer(source.replace("\r\n", "\n").replace("\\\n", "")):
        if match[0] == "\n":
            tokens += ["\n"] if in_directive else []
            in_directive = False
        elif match["directive"]:
            tokens.append(" ".join(match[0][1:].split()) or "#")
            in_directive = True
        elif match["include"]:
            tokens.append("#include")
        elif not match["ignored"]:
            tokens.append(match[0])
    return digest(tokens)


def cmake_commands(cmake: str) -> Iterator[list[str]]:
    """Yields each command's name and arguments, skipping the commands that only build tests."""
    command: list[str] = []
    brackets = skipped_ifs = 0
    for token in (token for token in _CMAKE.findall(cmake) if not token.startswith("#")):
        if token not in ("(", ")"):
            command.append(token if brackets else token.lower())
        elif not (brackets := brackets + (1 if token == "(" else -1)):
            if skipped_ifs or command == ["if", "PB_TESTS"]:
                skipped_ifs += (command[0] == "if") - (command[0] == "endif")
            else:
                yield command
            command = []


def build_settings(cmake: str) -> list[list[str]]:
    """The commands of a CMake file that can change the code made from given sources."""
    commands = list(cmake_commands(cmake))
    targets = {command[1] for command in commands if command[0] in _LIBRARIES}
    settings = []
    for name, *arguments in commands:
        if name == "target_link_libraries":
            outside = (each for each in arguments[1:] if each not in targets and "$" not in each)
            settings += [[name, each] for each in outside]
        elif (
            name not in _LISTING
            or "SHARED" in arguments
            or any(each.startswith("CMAKE_") for each in arguments)
        ):
            settings.append([name, *(each for each in arguments if not _WARNING.fullmatch(each))])
    return settings


def as_toml(description: str) -> str:
    """Strips what copying a description from a page adds to it, such as a code fence."""
    text = re.sub(r"\r\n?", "\n", description.removeprefix("\ufeff")).replace("\u00a0", " ")
    return re.sub(r"(?m)^```.*", "", text)


def description_tokens(description: str) -> list[object]:
    """The tokens of a valid description in the scheme language, without its name."""
    fields = tomllib.loads(as_toml(description))
    return [
        [name, _expression_lines(value) if isinstance(value, str) else value]
        for name, value in sorted(fields.items())
        if name != "name"
    ]


def _expression_lines(text: str) -> list[list[str]]:
    lines = (re.findall(r"\w+|\S", line.partition("#")[0]) for line in text.splitlines())
    return [line for line in lines if line]
