"""Running the stages on a document: what to skip, and who does the rest.

plan.py        which sections have findings in the cache already
focus.py       which of them matter, when only some files are asked for
schedule.py    hands the others to workers, and again if a worker fails on a goal
stages.py      what a worker does with one: read it, decide its goals and settle it
pool.py        spreads calls over warm workers, and replaces one that fails
worker.py      one worker, as the run sees it; serve.py is the program that it runs
messages.py    what passes between them
explain.py     the same run, for one line

cache.py       what is remembered, under keys from codec.py and versions.py
store.py       signed bytes in SQLite
"""
