"""Pass 1, live: how close the sentence being typed is to the others, and new sentences as they come."""

from typing import Annotated, Any

import msgspec
from channels.db import database_sync_to_async

from annotation.gate import judge
from annotation.models.tasks import Assignment, Kind
from annotation.queries.tasks import texts_of
from scenegraph.checks import MAX_SENTENCE
from workspace import sql
from workspace.access import Can
from workspace.live import ProjectSocket


class Typed(msgspec.Struct):
    assignment: Annotated[int, msgspec.Meta(ge=0, le=2**53)]
    text: str = ""


class DescribeSocket(ProjectSocket):
    """Takes `{"assignment", "text"}`. Sends `{"type": "verdict", …}` and `{"type": "sentences", …}`.

    The image's sentences are held here, so a keystroke costs no query.
    """

    needs = Can.WORK
    assignment: int | None = None
    image: int | None = None
    limit: float
    earlier: list[str]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            typed = msgspec.json.decode(text_data or b"", type=Typed)
        except msgspec.DecodeError, RecursionError:
            await self.close(4400)
            return
        if typed.assignment != self.assignment and not await self.follow(typed.assignment):
            await self.close(4403)
            return
        text = typed.text[:MAX_SENTENCE]
        await self.tell("verdict", text=text, **msgspec.structs.asdict(judge(text, self.earlier, self.limit)))

    async def follow(self, assignment: int) -> bool:
        found = await database_sync_to_async(self.look_up)(assignment)
        if found is None:
            return False
        await self.disconnect(0)
        self.assignment, (self.image, self.limit) = assignment, found
        # Joining comes before reading, so that no sentence falls between the two.
        await self.channel_layer.group_add(f"image-{self.image}", self.channel_name)
        self.earlier = await database_sync_to_async(texts_of)(self.image)
        await self.tell("sentences", sentences=self.earlier)
        return True

    def look_up(self, assignment: int) -> tuple[int, float] | None:
        access = self.admit()
        if access is None or access.member is None:
            return None
        clauses = "WHERE id = %s AND member_id = %s AND kind = %s"
        theirs = sql.first(Assignment, clauses, assignment, access.member.pk, Kind.DESCRIBE.value)
        return (theirs.image_id, access.project.bleu_limit) if theirs and theirs.image_id else None

    async def sentence_added(self, event: dict[str, Any]) -> None:
        if event["image"] == self.image and event["text"] not in self.earlier:
            self.earlier.append(event["text"])
            await self.tell("sentences", sentences=self.earlier)

    async def disconnect(self, code: int) -> None:
        if self.image:
            await self.channel_layer.group_discard(f"image-{self.image}", self.channel_name)

    async def tell(self, kind: str, **content: object) -> None:
        await self.send(
            msgspec.json.encode({"type": kind, "assignment": self.assignment, **content}).decode()
        )
