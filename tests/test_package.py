import subprocess
import sys


def test_the_reader_and_the_statistics_need_no_import_of_their_own():
    code = "import linreg; print(linreg.data.read_table.__name__, linreg.stats.regress.__name__, hasattr(linreg, 'x'))"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["read_table", "regress", "False"]
