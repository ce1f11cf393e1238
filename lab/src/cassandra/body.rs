//! JSON request bodies, read as the real server reads them: an unknown field is refused, but a scalar may be quoted.

use serde_json::{Map, Value};

use super::api::{Request, Response};

pub type Fields = [(&'static str, Kind)];

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Integer,
    Flag,
    OneOf(&'static [&'static str]),
    List(&'static Kind),
    Object(&'static Fields),
}

pub const NAMES: Kind = Kind::List(&Kind::Text);

/// Every field may be absent or null.
pub struct Body(Value);

impl Kind {
    fn admits(self, value: &Value) -> bool {
        match self {
            _ if value.is_null() => true,
            Self::Text => scalar(value).is_some(),
            Self::Integer => scalar(value).is_some_and(|text| text.is_empty() || text.parse::<i64>().is_ok()),
            Self::Flag => Self::OneOf(&["true", "false"]).admits(value),
            Self::OneOf(choices) => scalar(value).is_some_and(|text| choices.contains(&text.as_str())),
            Self::List(kind) => value.as_array().is_some_and(|items| items.iter().all(|item| kind.admits(item))),
            Self::Object(fields) => {
                let known = |(key, value): (&String, &Value)| fields.iter().any(|it| it.0 == key && it.1.admits(value));
                value.as_object().is_some_and(|object| object.iter().all(known))
            }
        }
    }
}

impl Body {
    pub fn parse(request: &Request, fields: &'static Fields) -> Result<Self, Response> {
        if !request.is_json {
            return Err(Response::empty(415));
        }
        match serde_json::from_slice::<Value>(&request.body) {
            Ok(value) if value.is_object() && Kind::Object(fields).admits(&value) => Ok(Self(value)),
            _ => Err(Response::text(400, "Not able to deserialize data provided.")),
        }
    }

    /// A field, unless it is blank.
    pub fn text(&self, field: &str) -> Option<String> {
        scalar(&self.0[field]).filter(|text| !text.trim().is_empty())
    }

    pub fn integer(&self, field: &str) -> Option<i64> {
        self.text(field)?.parse().ok()
    }

    pub fn flag(&self, field: &str) -> Option<bool> {
        self.text(field)?.parse().ok()
    }

    pub fn names(&self, field: &str) -> Vec<String> {
        self.items(field).filter_map(scalar).collect()
    }

    pub fn objects(&self, field: &str) -> impl Iterator<Item = Self> {
        self.items(field).cloned().map(Self)
    }

    fn items(&self, field: &str) -> impl Iterator<Item = &Value> {
        self.0[field].as_array().into_iter().flatten()
    }
}

impl Request {
    /// The fields of the body as they were sent, and the query's parameters as strings.
    pub(super) fn arguments(&self) -> Value {
        let mut arguments: Map<String, Value> = serde_json::from_slice(&self.body).unwrap_or_default();
        arguments.extend(self.query.iter().map(|(name, value)| (name.clone(), value.as_str().into())));
        arguments.into()
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
