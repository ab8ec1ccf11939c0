import pytest

from linreg.notes import Refusal
from linreg.session import number_input


def test_typed_numbers_are_read_as_meant_or_refused():
    assert [*map(number_input.read_number, ["0,1", " 1e-9", "−2", "1,000,000", "0,001"])] == [0.1, 1e-9, -2, 1e6, 0.001]
    assert [*map(number_input.read_whole, ["1,500", "10.000", "1e6", "7"])] == [1500, 10_000, 10**6, 7]
    assert [*map(number_input.read_numbers, ["0.5, 1", "0,5; 1", "1,2,3", "0,5"])] == [
        (0.5, 1),
        (0.5, 1),
        (1, 2, 3),
        (0.5,),
    ]
    for text, read in [
        ("1,234", number_input.read_number),
        ("fast", number_input.read_number),
        ("2.5", number_input.read_whole),
    ]:
        with pytest.raises(Refusal, match=text):
            read(text)
