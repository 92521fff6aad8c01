"""`/ws`: one conversation, from hello to goodbye."""

import asyncio
import logging
import time
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.frames import CloseCode

from tabard.engine.batches import Receipt
from tabard.engine.commands import Request
from tabard.live import queries, replays
from tabard.live.faults import as_refusal
from tabard.live.packets import Outlet
from tabard.live.screenings import prepare
from tabard.live.viewers import Done, Viewer, turn_away
from tabard.live.world import World
from tabard.store import seats
from tabard.web import allowances, metrics
from tabard.web.origins import require_own_origin
from tabard.web.outlets import outlet_of
from tabard.web.site import Site, site_of
from tabard_protocol.codec import LARGEST_FRAME, decode_from_client, salvage_id
from tabard_protocol.messages import (
    PROTOCOL,
    Ack,
    ClientMessage,
    Command,
    Hello,
    Query,
    Refused,
    Replay,
    Screen,
)
from tabard_protocol.refusals import Refusal

logger = logging.getLogger(__name__)

_LONGEST_TURN = 0.002
"""Seconds of work for one socket, after which the others are served."""
_PAUSE = 0.1
"""Seconds for which a socket is left unread after `too_fast`, so that refusing costs little."""


async def converse(socket: WebSocket) -> None:
    site = site_of(socket)
    await socket.accept()
    async with outlet_of(socket, site.tuning.buffer) as outlet:
        try:
            with suppress(WebSocketDisconnect):
                await _attend(site, socket, outlet)
        except Refusal as refusal:
            turn_away(outlet, refusal)
        except Exception as error:
            # The fault is ours and may pass, so the close code invites another try.
            turn_away(outlet, as_refusal(error), CloseCode.INTERNAL_ERROR)


async def _attend(site: Site, socket: WebSocket, outlet: Outlet) -> None:
    # After the handshake, since a page cannot read why one failed.
    require_own_origin(socket)
    try:
        async with asyncio.timeout(site.tuning.hello):
            hello = _decode(await _receive(socket))
    except TimeoutError:
        turn_away(outlet, Refusal("hello_expected"), CloseCode.POLICY_VIOLATION)
        return
    if not isinstance(hello, Hello):
        raise Refusal("hello_expected")
    if hello.protocol != PROTOCOL:
        raise Refusal("protocol_unsupported", asked=str(hello.protocol), spoken=PROTOCOL)

    admission = await site.clerk.read(seats.admit, hello.token)
    async with site.worlds.using(admission) as world:
        viewer = Viewer(admission.seat, admission.link, outlet)
        world.room.enter(viewer, hello.since, hello.run)
        _note("A seat has come.", admission)
        try:
            # In a task of its own, or each frame would wake it through every middleware.
            await asyncio.create_task(_Conversation(site, world, viewer, admission).listen(socket))
        finally:
            world.room.leave(viewer)
            viewer.drop_errands()
            _note("A seat has gone.", admission)


def _note(news: str, admission: seats.Admission) -> None:
    if (seat := admission.seat).role != "spectator":
        logger.info(news, extra={"world": admission.world, "seat": seat.id, "role": seat.role})


async def _receive(socket: WebSocket) -> bytes | None:
    """None for a text frame."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("bytes")


def _decode(frame: bytes | None) -> ClientMessage:
    if frame is None:
        raise Refusal("frame_not_binary")
    return decode_from_client(frame)


class _Conversation:
    def __init__(self, site: Site, world: World, viewer: Viewer, sender: seats.Admission) -> None:
        self._clerk = site.clerk
        self._world = world
        self._viewer = viewer
        self._allowance = site.allowances.of(sender)
        self._messages = site.allowances.messages(sender)

    async def listen(self, socket: WebSocket) -> None:
        """A flood is slowed by not being read."""
        viewer, busy = self._viewer, 0.0
        while await viewer.ready():
            frame = await _receive(socket)
            weight = 1 + min(len(frame or b""), LARGEST_FRAME) // allowances.MESSAGE_BYTES
            try:
                wait = self._messages.take(weight, allowances.LONGEST_DELAY)
            except Refusal as refusal:
                self._refuse(frame, refusal)
                await asyncio.sleep(_PAUSE)
                continue
            # Frames that have already come are received without the loop ever turning.
            if wait or busy > _LONGEST_TURN:
                busy = 0
                await asyncio.sleep(wait)
            began = time.monotonic()
            try:
                if not viewer.outlet.closed:
                    await self._handle(_decode(frame))
            except Exception as error:
                self._refuse(frame, error)
            busy += time.monotonic() - began

    def _refuse(self, frame: bytes | None, error: Exception) -> None:
        self._viewer.answer_now(Refused.of(salvage_id(frame or b""), as_refusal(error)))

    async def _handle(self, message: ClientMessage) -> None:
        world, viewer = self._world, self._viewer
        if isinstance(message, Hello):
            raise Refusal("hello_expected")
        if isinstance(message, Query | Replay):
            viewer.expect_answer()
            # A seat's commands must not wait for the past. A spectator's next question may.
            if viewer.seat.role == "spectator":
                await self._inform(message, nullcontext())
            elif isinstance(message, Replay) or queries.reads_past(message):
                kind = message.t if isinstance(message, Replay) else message.name
                viewer.meanwhile(self._inform(message, self._allowance.errands[kind].turn()))
            else:
                await self._inform(message, self._allowance.on_the_loop())
        elif viewer.seat.role == "spectator":
            # Refused here, so that a crowd never queues in front of the players.
            raise Refusal("read_only")
        elif isinstance(message, Command):
            answer = metrics.timed(partial(self._answer, message.id))
            await self._allowance.undecided.acquire()
            request = Request(viewer.seat, message.id, message.name, message.args)
            viewer.expect_answer()
            world.submit(request, viewer.link, answer)
        elif isinstance(message, Screen):
            world.room.screen(
                viewer, await prepare(self._clerk, world.ledger, viewer.seat, message)
            )
        else:
            world.room.gesture(viewer.seat, message)

    async def _inform(self, asked: Query | Replay, turn: AbstractAsyncContextManager[None]) -> None:
        clerk, ledger, viewer = self._clerk, self._world.ledger, self._viewer
        try:
            async with turn:
                if isinstance(asked, Replay):
                    viewer.answer(await replays.replay(clerk, ledger, viewer.seat, asked))
                else:
                    result = await queries.ask(clerk, ledger, viewer.seat, asked)
                    viewer.answer(Ack(id=asked.id, seq=viewer.seq, result=result))
        except Exception as error:
            viewer.answer(Refused.of(asked.id, as_refusal(error)))

    def _answer(self, id: str, answer: Receipt | Refusal) -> None:
        self._allowance.undecided.release()
        if isinstance(answer, Refusal):
            self._viewer.answer(Refused.of(id, answer))
        else:
            self._viewer.answer(Done(id, answer))
