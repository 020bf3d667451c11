-- Times are milliseconds since 1970 in UTC. A lookup_key is a name in lower case, since names ignore case.

CREATE TABLE folder (
  lookup_key VARCHAR(240) PRIMARY KEY,
  name VARCHAR(240) NOT NULL
);

-- Rows are only ever added. A version without a body is a deletion, and a connection's body is encrypted.
CREATE TABLE definition_version (
  lookup_key VARCHAR(600) NOT NULL,
  version INT NOT NULL,
  folder VARCHAR(240) NOT NULL,
  kind VARCHAR(40) NOT NULL,
  name VARCHAR(240) NOT NULL,
  body TEXT,
  author VARCHAR(120) NOT NULL,
  saved_at BIGINT NOT NULL,
  remark VARCHAR(1000),
  PRIMARY KEY (lookup_key, version)
);

CREATE TABLE counter (
  lookup_key VARCHAR(600) PRIMARY KEY,
  taken BIGINT NOT NULL
);

CREATE TABLE state (
  name VARCHAR(1000) PRIMARY KEY,
  body TEXT NOT NULL
);

CREATE TABLE account (
  lookup_key VARCHAR(120) PRIMARY KEY,
  name VARCHAR(120) NOT NULL,
  password_hash VARCHAR(400) NOT NULL,
  role_name VARCHAR(20) NOT NULL,
  disabled INT NOT NULL
);

CREATE TABLE api_token (
  id VARCHAR(40) PRIMARY KEY,
  account VARCHAR(120) NOT NULL REFERENCES account (lookup_key) ON DELETE CASCADE,
  label VARCHAR(200) NOT NULL,
  secret_hash VARCHAR(100) NOT NULL UNIQUE,
  created_at BIGINT NOT NULL,
  expires_at BIGINT
);

CREATE TABLE audit_event (
  id BIGINT PRIMARY KEY,
  happened_at BIGINT NOT NULL,
  account VARCHAR(120) NOT NULL,
  action VARCHAR(120) NOT NULL,
  subject VARCHAR(1000),
  outcome INT NOT NULL
);

-- The columns of a run and a task run are those that lists filter by; the body is the whole record as JSON.
CREATE TABLE workflow_run (
  id BIGINT PRIMARY KEY,
  folder_key VARCHAR(240) NOT NULL,
  workflow_key VARCHAR(240) NOT NULL,
  status VARCHAR(30) NOT NULL,
  dry INT NOT NULL,
  started_at BIGINT NOT NULL,
  ended_at BIGINT,
  body TEXT NOT NULL
);
CREATE INDEX workflow_run_workflow ON workflow_run (folder_key, workflow_key, id DESC, dry);
CREATE INDEX workflow_run_folder ON workflow_run (folder_key, id DESC);
CREATE INDEX workflow_run_status ON workflow_run (status, id DESC);
CREATE INDEX workflow_run_started ON workflow_run (started_at);

CREATE TABLE task_run (
  run_id BIGINT NOT NULL REFERENCES workflow_run (id) ON DELETE CASCADE,
  task_number INT NOT NULL,
  folder_key VARCHAR(240) NOT NULL,
  workflow_key VARCHAR(240) NOT NULL,
  name_key VARCHAR(1000) NOT NULL,
  status VARCHAR(30) NOT NULL,
  started_at BIGINT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (run_id, task_number)
);
CREATE INDEX task_run_started ON task_run (started_at DESC);
CREATE INDEX task_run_workflow ON task_run (folder_key, workflow_key, started_at DESC);
CREATE INDEX task_run_status ON task_run (status, started_at DESC);

-- Last, so that its row proves that the script ran to its end. Every later migration updates the version.
CREATE TABLE repository_info (
  schema_version INT NOT NULL
);
INSERT INTO repository_info (schema_version) VALUES (1);
