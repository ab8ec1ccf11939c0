import subprocess
import sys


def test_the_reader_and_the_statistics_need_no_import_of_their_own():
    code = "import linreg; print(linreg.data.read_table.__name__, linreg.stats.regress.__name__, hasattr(linreg, 'x'))"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["read_table", "regress", "False"]


def test_importing_linreg_loads_numpy_alone_and_the_command_line_needs_no_pandas(tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1,2\n2,5\n3,5\n")
    code = f"""
import sys
before = {{*sys.modules}}
import linreg
print(*sorted({{name.split(".")[0] for name in {{*sys.modules}} - before}} - sys.stdlib_module_names))
from linreg.cli import main
try:
    main(["fit", {str(tmp_path / "a.csv")!r}])
finally:
    print("pandas" in sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert (printed.splitlines()[0], printed.splitlines()[-1]) == ("linreg numpy", "False")
