-- Times are milliseconds since 1970 in UTC. A lookup_key is a name in lower case, since names ignore case.

CREATE TABLE folder (
  lookup_key VARCHAR2(240 CHAR) PRIMARY KEY,
  name VARCHAR2(240 CHAR) NOT NULL
);

-- Rows are only ever added. A version without a body is a deletion, and a connection's body is encrypted.
CREATE TABLE definition_version (
  lookup_key VARCHAR2(600 CHAR) NOT NULL,
  version NUMBER(10) NOT NULL,
  folder VARCHAR2(240 CHAR) NOT NULL,
  kind VARCHAR2(40 CHAR) NOT NULL,
  name VARCHAR2(240 CHAR) NOT NULL,
  body CLOB,
  author VARCHAR2(120 CHAR) NOT NULL,
  saved_at NUMBER(19) NOT NULL,
  remark VARCHAR2(1000 CHAR),
  PRIMARY KEY (lookup_key, version)
);

CREATE TABLE counter (
  lookup_key VARCHAR2(600 CHAR) PRIMARY KEY,
  taken NUMBER(19) NOT NULL
);

CREATE TABLE state (
  name VARCHAR2(1000 CHAR) PRIMARY KEY,
  body CLOB NOT NULL
);

CREATE TABLE account (
  lookup_key VARCHAR2(120 CHAR) PRIMARY KEY,
  name VARCHAR2(120 CHAR) NOT NULL,
  password_hash VARCHAR2(400 CHAR) NOT NULL,
  role_name VARCHAR2(20 CHAR) NOT NULL,
  disabled NUMBER(10) NOT NULL
);

CREATE TABLE api_token (
  id VARCHAR2(40 CHAR) PRIMARY KEY,
  account VARCHAR2(120 CHAR) NOT NULL REFERENCES account (lookup_key) ON DELETE CASCADE,
  label VARCHAR2(200 CHAR) NOT NULL,
  secret_hash VARCHAR2(100 CHAR) NOT NULL UNIQUE,
  created_at NUMBER(19) NOT NULL,
  expires_at NUMBER(19)
);

CREATE TABLE audit_event (
  id NUMBER(19) PRIMARY KEY,
  happened_at NUMBER(19) NOT NULL,
  account VARCHAR2(120 CHAR) NOT NULL,
  action VARCHAR2(120 CHAR) NOT NULL,
  subject VARCHAR2(1000 CHAR),
  outcome NUMBER(10) NOT NULL
);

-- The columns of a run and a task run are those that lists filter by; the body is the whole record as JSON.
CREATE TABLE workflow_run (
  id NUMBER(19) PRIMARY KEY,
  folder_key VARCHAR2(240 CHAR) NOT NULL,
  workflow_key VARCHAR2(240 CHAR) NOT NULL,
  status VARCHAR2(30 CHAR) NOT NULL,
  dry NUMBER(10) NOT NULL,
  started_at NUMBER(19) NOT NULL,
  ended_at NUMBER(19),
  body CLOB NOT NULL
);
CREATE INDEX workflow_run_workflow ON workflow_run (folder_key, workflow_key, id DESC, dry);
CREATE INDEX workflow_run_folder ON workflow_run (folder_key, id DESC);
CREATE INDEX workflow_run_status ON workflow_run (status, id DESC);
CREATE INDEX workflow_run_started ON workflow_run (started_at);

CREATE TABLE task_run (
  run_id NUMBER(19) NOT NULL REFERENCES workflow_run (id) ON DELETE CASCADE,
  task_number NUMBER(10) NOT NULL,
  folder_key VARCHAR2(240 CHAR) NOT NULL,
  workflow_key VARCHAR2(240 CHAR) NOT NULL,
  name_key VARCHAR2(1000 CHAR) NOT NULL,
  status VARCHAR2(30 CHAR) NOT NULL,
  started_at NUMBER(19) NOT NULL,
  body CLOB NOT NULL,
  PRIMARY KEY (run_id, task_number)
);
CREATE INDEX task_run_started ON task_run (started_at DESC);
CREATE INDEX task_run_workflow ON task_run (folder_key, workflow_key, started_at DESC);
CREATE INDEX task_run_status ON task_run (status, started_at DESC);

-- Last, so that its row proves that the script ran to its end. Every later migration updates the version.
CREATE TABLE repository_info (
  schema_version NUMBER(10) NOT NULL
);
INSERT INTO repository_info (schema_version) VALUES (1);
