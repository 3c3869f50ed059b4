-- What one node adds to a divergence of the KL family.
create macro divergence_term(kind, setting, p, q) as
case
    when kind = 'zkl' then p * if(q > 0, ln(p / q), setting)
    when kind = 'kl' then p * ln(greatest(p, setting) / greatest(q, setting))
    when kind = 'skew' then p * ln(p / (setting * q + (1 - setting) * p))
end;
