-- How much of a word each sense is. Counts are sparse and skewed, so they are damped and joined with rank.
create view sense_weights as
select word, token, synset, count, pow(count + 1, getvariable('graph').count_power) / sqrt(sense_number) as weight
from graph_senses;
