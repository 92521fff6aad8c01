"""The `tabard metrics-token` command, which makes the token for `/metrics`."""

from tabard.cli.data_folder import open_existing
from tabard.cli.options import DatabaseOption, DataOption, JsonOption
from tabard.cli.output import report
from tabard.store import host_links


def print_metrics_token(
    data: DataOption = None, database: DatabaseOption = None, as_json: JsonOption = False
) -> None:
    """Print a token that opens /metrics and nothing else. It replaces the previous one."""
    with open_existing(data, database) as storage, storage.database.writing() as session:
        token = host_links.replace_metrics_token(session)
    report(as_json, {"token": token}, token)
