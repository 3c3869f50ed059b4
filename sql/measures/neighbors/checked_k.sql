-- The option k, which must be a whole number within the limit of every interface.
create macro checked_k(k) as
if(k::double between 0 and 1000000 and k::double % 1 = 0, k::integer, error('k must be a whole number from 0 to 1,000,000.'));
