import pytest

import classad


@pytest.fixture
def lint(tmp_path):
    """Lint some text as a file, and give the code, the underlined text and the advice of each finding."""

    def run(text, name="job.sub", slots=None, **options):
        (tmp_path / name).write_bytes(text.encode())
        found = classad.lint(tmp_path / name, slots and classad.parseAds(slots), **options)
        return [(each.code, each.span.text, each.fix and each.fix.description) for each in found]

    return run
