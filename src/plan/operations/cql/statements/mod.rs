//! From a declared role or keyspace, the live one, and what was declared before, to statements.

pub mod keyspace;
pub mod role;

/// What may be shown of a statement is apart from what is sent, which can hold a password.
#[derive(Clone)]
pub struct Statement {
    pub shown: String,
    password: Option<String>,
}

impl Statement {
    pub fn new(cql: String) -> Self {
        Self { shown: cql, password: None }
    }

    /// `head` ends where the password goes.
    fn with_password(head: String, password: &str) -> Self {
        Self { shown: head, password: Some(password.into()) }
    }

    pub fn is_secret(&self) -> bool {
        self.password.is_some()
    }

    pub fn cql(&self) -> String {
        let password = self.password.as_deref().map(|password| format!(" = {}", crate::model::cql::literal(password)));
        format!("{}{}", self.shown, password.unwrap_or_default())
    }
}
