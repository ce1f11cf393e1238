//! The statements that give a role what is declared, and take away what no longer is.

use std::collections::BTreeSet;

use super::Statement;
use crate::api::Rights;
use crate::model::cql::{Privilege, Role, literal};

pub fn create(role: &Role, password: Option<&str>) -> Statement {
    let (name, login, superuser) = (literal(role.name), role.starts_with_login(), role.rights.superuser);
    let cql = format!("CREATE ROLE {name} WITH LOGIN = {login} AND SUPERUSER = {superuser}");
    match password {
        Some(password) => Statement::with_password(format!("{cql} AND PASSWORD"), password),
        None => Statement::new(cql),
    }
}

pub fn set_password(role: &Role, password: &str) -> Statement {
    Statement::with_password(format!("ALTER ROLE {} WITH PASSWORD", literal(role.name)), password)
}

pub fn drop(name: &str) -> Statement {
    Statement::new(format!("DROP ROLE IF EXISTS {}", literal(name)))
}

/// Each stands alone, so one that fails need not hold up the others. Cassandra refuses to grant a role that is
/// `inherited`.
pub fn changes(role: &Role, declared: &Rights, live: &Rights, inherited: &BTreeSet<String>) -> Vec<Statement> {
    let (name, wanted, mut cql) = (literal(role.name), &role.rights, Vec::new());
    for (option, asked, was_declared, has) in [
        ("LOGIN", role.spec.login, declared.login, live.login),
        ("SUPERUSER", role.spec.superuser, declared.superuser, live.superuser),
    ] {
        let value = asked.or(was_declared.then(|| option == "LOGIN" && role.starts_with_login()));
        cql.extend(
            value.filter(|value| *value != has).map(|value| format!("ALTER ROLE {name} WITH {option} = {value}")),
        );
    }
    let privilege: fn(&str) -> Option<String> = |text| Some(Privilege::parse(text)?.cql());
    let role: fn(&str) -> Option<String> = |other| Some(literal(other));
    let kinds = [
        (&wanted.member_of, &declared.member_of, &live.member_of, role),
        (&wanted.grants, &declared.grants, &live.grants, privilege),
    ];
    // Grants go first, for a right that is only being moved, say from a table to its keyspace.
    for ((wanted, .., spell), has) in kinds.into_iter().zip([inherited, &live.grants]) {
        cql.extend(wanted.difference(has).filter_map(|it| Some(format!("GRANT {} TO {name}", spell(it)?))));
    }
    for (wanted, declared, live, spell) in kinds {
        let dropped = declared.difference(wanted).filter(|it| live.contains(*it));
        cql.extend(dropped.filter_map(|it| Some(format!("REVOKE {} FROM {name}", spell(it)?))));
    }
    cql.into_iter().map(Statement::new).collect()
}

/// What has to be on record before the statements are run and after: all that is asked for, and what was and is still
/// there.
pub fn declared(role: &Role, before: &Rights, live: &Rights) -> Rights {
    let kept = |wanted: &BTreeSet<String>, before: &BTreeSet<String>, live| wanted | &(before & live);
    let wanted = &role.rights;
    Rights {
        login: wanted.login || (before.login && live.login),
        superuser: wanted.superuser || (before.superuser && live.superuser),
        member_of: kept(&wanted.member_of, &before.member_of, &live.member_of),
        grants: kept(&wanted.grants, &before.grants, &live.grants),
    }
}

pub fn added_by_hand(declared: &Rights, live: &Rights) -> Rights {
    Rights {
        login: live.login && !declared.login,
        superuser: live.superuser && !declared.superuser,
        member_of: &live.member_of - &declared.member_of,
        grants: &live.grants - &declared.grants,
    }
}
