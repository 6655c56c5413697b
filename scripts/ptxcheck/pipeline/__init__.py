"""Running the stages on a document: what to skip, and who does the rest.

plan.py        which sections have findings in the cache already
schedule.py    takes the others from section to claims to outcomes to findings
stages.py      the two calls that it asks of workers
pool.py        spreads calls over workers, and replaces one that fails
worker.py      one worker, as the run sees it; serve.py is the program that it runs
messages.py    what passes between them
explain.py     the same run, for one line

cache.py       what is remembered, under keys from codec.py and versions.py
store.py       signed bytes in SQLite
"""
