"""One module for each Lambda function: it parses the event, calls one use case and builds the response."""

from conquest.core.process_tuning import tune_process

tune_process()
