-- One-way pairs of terms that the user gave as synonyms.
create view own_synonyms as
from $stored(own, own_synonyms);
