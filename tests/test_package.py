import os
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


def test_a_chinese_name_and_a_greek_letter_print_to_a_western_windows_pipe(tmp_path):
    (path := tmp_path / "a.csv").write_text("面积,价格\n1,2\n2,5\n3,5\n4,9\n", encoding="utf-8")
    script = "import sys, linreg; print(linreg.fit(sys.argv[1], ridge=1))"
    for arguments in (["-m", "linreg", "fit", "--ridge", "1"], ["-c", script]):
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        done = subprocess.run([sys.executable, *arguments, path], capture_output=True, env=environment, check=True)
        assert rb"\u9762\u79ef" in done.stdout and b"lambda" in done.stdout
