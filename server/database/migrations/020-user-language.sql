-- `language` is the user's or an admin's choice. Until there is one, mail goes by `last_language`.
alter table users alter column language drop not null;
alter table users add column last_language text not null default 'en';

-- The language of the screen that asked for the code, which counts only once the code is used.
alter table sign_in_codes add column language text;
