-- The keys that stand for several nodes, or did, and that own terms change. Their stored neighbours no longer hold.
create view changed_pools as
select key from terms semi join (select key from wordnet_terms group by key having count(*) > 1) using (key)
union
select key from terms group by key having count(*) > 1;
