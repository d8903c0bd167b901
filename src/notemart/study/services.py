"""Services that text may be sent to."""

from typing import Annotated, Literal, Self

from pydantic import AnyHttpUrl, Field, StringConstraints, model_validator

from notemart.study.base import Many, Name, Settings, Word, fault


class Service(Settings):
    shorthand = "url"

    url: AnyHttpUrl
    provider: Literal["openai", "azure", "gemini", "local"] = "openai"
    key_variable: Annotated[str, StringConstraints(pattern=r"^[A-Z_][A-Z0-9_]*$")] | None = None
    api_version: str | None = None
    concurrency: Annotated[int, Field(ge=1, le=64)] = 4
    retries: Annotated[int, Field(ge=0, le=50)] = 8

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.url.username or self.url.password or self.url.query:
            raise fault("must hold no key or query. Name the key's environment variable in `key_variable`.", "url")
        if (self.provider == "azure") != bool(self.api_version):
            raise fault("`api_version` is required for `provider: azure`, and only for it.")
        return self


class Llm(Settings):
    service: Name
    model: str
    context_tokens: Annotated[int, Field(ge=4000)] = 100_000
    reply_tokens: Annotated[int, Field(ge=16)] = 4000
    enabled: bool = True

    @model_validator(mode="after")
    def _leaves_room_for_the_prompt(self) -> Self:
        if self.reply_tokens * 3 > self.context_tokens:
            raise fault("must be at most a third of context_tokens.", "reply_tokens")
        return self


class Privacy(Settings):
    allowed_hosts: Many[Word] = []
    names: Many[str] = []
    names_file: str | None = None
