-- The senses in the parts of speech that this model loads.
create table graph_senses as
from senses
where list_contains(getvariable('graph').parts_of_speech, pos);
