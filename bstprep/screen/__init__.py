"""The players' view as live web pages: one for a television, and one for each player's phone."""


def serve(table, port, lan):  # type: ignore[no-untyped-def]
    from bstprep.screen.server import Server

    return Server(table, table.proposals, port, lan)
