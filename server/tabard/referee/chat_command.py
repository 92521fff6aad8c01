"""The command that sends chat, whose formulas may read the speaker's sheet."""

from tabard.engine.drafts import Draft
from tabard.engine.features import ApparentEvents, Feature
from tabard.referee.system_access import start_play
from tabard.table import chat
from tabard.table.token_commands import find_controlled_token
from tabard_protocol.results import SentMessages

FEATURE = Feature(
    apparent_events=(
        ApparentEvents(
            "messages",
            "message.sent",
            "message.retracted",
            "message.retracted",
            rank=98,
            put_prevails=True,
        ),
    )
)


@FEATURE.command("chat.send", "message.sent", players=True)
def send(draft: Draft, args: chat.ChatSend) -> SentMessages:
    """Send what is typed in the chat: talk, whispers and rolls such as `/r 1d20`.

    The text may hold [slash commands](../reference/playing.md#chat). The result has the message's
    `id` and a roll's `total`, or only `blind` for a roll that the sender may not see. With several
    commands, it is that of the first, and `messages` has that of each.
    """
    play = start_play(draft)
    token = None if args.speaker is None else find_controlled_token(draft.context, args.speaker)
    speaker = token and play.token_subject(token.id)
    return chat.post(draft, args, token, play.references(speaker) if speaker else {})
