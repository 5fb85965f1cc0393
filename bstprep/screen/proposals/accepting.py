from bstprep.app.table import Call


def acceptance(waiting):  # type: ignore[no-untyped-def]
    return Call(waiting.command, lambda table: table.proposals.acceptance(waiting).function(table))
