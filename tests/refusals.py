import pytest

from entailgroup.errors import EntailgroupError


def refusal(function, *arguments, **options):
    """The one-line message with which the call is refused."""
    with pytest.raises(EntailgroupError) as caught:
        function(*arguments, **options)
    assert "\n" not in str(caught.value)
    return str(caught.value)
