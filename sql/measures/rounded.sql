-- A score to nine places, so that the order of a sum never shows. Adding 0 turns a negated zero into a plain one.
create macro rounded(score) as round(score, 9) + 0;
