-- The irregular forms of the words within own terms, so that `gaming mouse` has `gaming mice`.
create view source_forms as
select pieces.pos, form, piece as lemma
from wordnet_forms
join wordnet_nodes on node = word
join pieces on name = piece || '#' || pieces.pos
where inflected;
