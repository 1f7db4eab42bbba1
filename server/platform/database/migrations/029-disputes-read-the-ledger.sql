-- The ledger now says whether a dispute's finding is still there.
alter table disputes drop checked_reading;
