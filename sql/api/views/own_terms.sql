-- Each link of the user's own terms, with the sense that was taken for its target, or why it cannot be used.
create view own_terms as
from $stored(own, own_terms);
