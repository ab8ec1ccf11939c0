"""How much linreg takes on. Past one of these it refuses at once; docs/limits.md lists them for users."""

FILE_BYTES = 200_000_000
UNPACKED_BYTES = 400_000_000
WORKBOOK_SECONDS = 60
CELLS = 50_000_000
WORKBOOK_CELLS = 10_000_000
TABLE_COLUMNS = 16_384
RAGGED_ROWS = 1_000_000  # of a text file, with more or fewer cells than most
LINE_BYTES = 1_048_576  # of a text file
HTML_CHARACTERS = 10_000_000  # of a web page or XML, whose parser is written in Python
MODEL_COLUMNS = 2_000
DEGREE = 15
STEPS = 1_000_000
WORK = 10_000_000_000  # of a run: steps x rows a step x parameters
LASSO_WORK = 200_000_000  # of its 10-fold error: (coefficients that are not zero)² x columns
SWEEP_WORK = 200_000_000_000  # multiplications, roughly
DEGREE_SWEEP_WORK = 15_000_000_000  # likewise: it stops at the last degree within this
BATCH_SIZE = 10_000
GENERATED_ROWS = 1_000_000
GENERATED_FEATURES = 200
GENERATED_CELLS = 20_000_000
EDITS = 10_000
RUNS_IN_A_RACE = 4
COEFFICIENTS_BY_HAND = 30
GIF_FRAMES = 60
GIF_BYTES = 5_000_000
GIF_SENT = 16_000_000  # characters of frames, in base64; Streamlit takes 25 million in a message
