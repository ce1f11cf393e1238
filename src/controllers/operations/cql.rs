//! A pass's calls to Cassandra, which share one connection.

use crate::clients::cql::{Connection, Tls};
use crate::clients::verifying;
use crate::plan::operations::calls::{CqlCall, Encryption, Replied};

#[derive(Default)]
pub struct Client {
    tls: Option<Tls>,
    connection: Option<Connection>,
}

impl Client {
    pub async fn call(&mut self, call: CqlCall) -> Replied {
        match call {
            CqlCall::Encrypt(Encryption { authorities, client, verifies_name, server_name }, reply) => {
                let connector = verifying(authorities, client, verifies_name).map_err(|error| error.to_string());
                reply.with(connector.map(|connector| self.tls = Some(Tls { connector, server_name })))
            }
            CqlCall::Connect(node, login, reply) => {
                let login = login.as_ref().map(|login| (&*login.name, &*login.password));
                let opened = Connection::open(&node, self.tls.as_ref(), login).await;
                reply.with(opened.map(|connection| self.connection.insert(connection).has_logins))
            }
            CqlCall::Topology(reply) => reply.with(self.connection().topology().await),
            CqlCall::Keyspace(name, reply) => reply.with(self.connection().keyspace(&name).await),
            CqlCall::Role(name, reply) => reply.with(self.connection().role(&name).await),
            CqlCall::RolesOf(name, reply) => reply.with(self.connection().roles_of(&name).await),
            CqlCall::PasswordHash(name, reply) => reply.with(self.connection().password_hash(&name).await),
            CqlCall::Tables(reply) => reply.with(self.connection().tables().await.map(Into::into)),
            CqlCall::Count(statement, most, reply) => reply.with(self.connection().count(&statement, most).await),
            CqlCall::Run(statement, reply) => reply.with(self.connection().run(&statement).await.map(drop)),
            CqlCall::VerifyPassword { password, hash, reply } => {
                let verdict = tokio::task::spawn_blocking(move || bcrypt::verify(password, &hash).ok());
                reply.with(verdict.await.ok().flatten())
            }
        }
    }

    fn connection(&mut self) -> &mut Connection {
        self.connection.as_mut().expect("a pass connects before it asks")
    }
}
