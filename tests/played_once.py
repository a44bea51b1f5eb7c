"""Games that many tests begin from are played through the pages once, and copied after that."""

_kept = {}


def played_once(play, phone, data_dir):
    """What `play(phone)` gives and leaves behind, in a data folder that has no games yet."""
    if play not in _kept:
        outcome = play(phone)
        databases = (data_dir.database, *data_dir.backups.glob("*.db"))
        _kept[play] = (
            outcome,
            {db.relative_to(data_dir.folder): db.read_bytes() for db in databases},
        )
    outcome, files = _kept[play]
    data_dir.backups.mkdir(exist_ok=True)
    for name, contents in files.items():
        (data_dir.folder / name).write_bytes(contents)
    return outcome
