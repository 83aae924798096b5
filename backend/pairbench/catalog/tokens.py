"""Source files as tokens, so that comments and layout are no part of the code's identity."""

import re
import tomllib
from functools import lru_cache

from pairbench.digests import digest

_C = re.compile(
    r"""(?P<ignored> /\*.*?\*/ | //[^\n]* | \#[ \t]*include[ \t]*"[^"\n]*" )
      | (?P<directive> \#[ \t]*define[ \t]+\w+\(? | \# )
      | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
      | \w+ | <<= | >>= | -> | \+\+ | -- | << | >> | && | \|\| | [-+*/%&|^<>=!]= | \S | \n""",
    re.VERBOSE | re.DOTALL,
)
_CMAKE = re.compile(r'"(?:\\.|[^"\\])*"|#[^\n]*|[()]|[^\s()#"]+')
# These commands only say which files make which targets.
_LISTING = {
    *("add_executable", "add_library", "target_sources", "file", "foreach", "endforeach"),
    *("get_filename_component", "string", "include_directories", "target_include_directories"),
}


@lru_cache(maxsize=1024)
def c_digest(source: str) -> str:
    """Includes of our own headers are left out too, since they change when a file moves."""
    tokens, in_directive = [], False
    for match in _C.finditer(source.replace("\r\n", "\n").replace("\\\n", "")):
        if match[0] == "\n":
            tokens += ["\n"] if in_directive else []
            in_directive = False
        elif match["directive"]:
            tokens.append(" ".join(match[0][1:].split()) or "#")
            in_directive = True
        elif not match["ignored"]:
            tokens.append(match[0])
    return digest(tokens)


def build_settings(cmake: str) -> list[list[str]]:
    """The commands of a CMake file that can change the code made from given sources."""
    commands: list[list[str]] = []
    depth = 0
    for token in _CMAKE.findall(cmake):
        if token in "()":
            depth += 1 if token == "(" else -1
        elif depth and not token.startswith("#"):
            commands[-1].append(token)
        elif not token.startswith("#"):
            commands.append([token.lower()])
    settings = []
    for name, *arguments in commands:
        if name == "target_link_libraries":
            settings += [[name, flag] for flag in arguments if flag.startswith("-")]
        elif name not in _LISTING or any("FLAGS" in argument for argument in arguments):
            settings.append([name, *arguments])
    return settings


def as_toml(description: str) -> str:
    """Without what comes along when a description is copied from a page, such as a code fence."""
    text = re.sub(r"\r\n?", "\n", description.removeprefix("\ufeff")).replace("\u00a0", " ")
    return re.sub(r"(?m)^```.*", "", text)


def description_tokens(description: str) -> list[object]:
    """Of a valid description in the scheme language. Its name is no part of its code."""
    fields = tomllib.loads(as_toml(description))
    return [
        [name, _expression_lines(value) if isinstance(value, str) else value]
        for name, value in sorted(fields.items())
        if name != "name"
    ]


def _expression_lines(text: str) -> list[list[str]]:
    lines = (re.findall(r"\w+|\S", line.partition("#")[0]) for line in text.splitlines())
    return [line for line in lines if line]
