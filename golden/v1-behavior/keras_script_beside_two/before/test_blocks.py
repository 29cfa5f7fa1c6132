from blocks import block

assert block().units == 2
