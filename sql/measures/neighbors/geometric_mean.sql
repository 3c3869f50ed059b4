-- The mean of scores that a word needs all of to be high. The floor keeps one zero from deciding.
create macro geometric_mean(score, share) as
exp(sum(share * ln(greatest(score, 0) + 0.005)) / sum(share)) - 0.005;
