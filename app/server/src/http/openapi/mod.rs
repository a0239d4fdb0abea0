//! The OpenAPI description, made from the server's types and from what the modules declare.

mod game;
mod schema;

use schema::{entries, envelope, named};
use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};
use warfog_core::Refusal;

use crate::{engine::Engine, wire::*};

const WORLD: &str = "/v1/worlds/{world}";

pub fn describe(engine: &dyn Engine) -> Value {
    let settings = SchemaSettings::draft2020_12();
    let types = settings.with(|it| it.definitions_path = "/components/schemas".into()).into();
    let mut api = Api { types, paths: json!({}) };
    let (request, reply, save) = (named("Request"), named("Reply"), json!({"type": "object"}));

    let ok = api.ok::<String>();
    api.add("get", "/healthz", "health", "Whether the server is alive", ok)["security"] = json!([]);
    let ok = api.ok::<String>();
    let ready = api.add("get", "/readyz", "readiness", "Whether commands can be played", ok);
    ready["security"] = json!([]);
    let this = api.add("get", "/v1/openapi.json", "describeApi", "This description", save.clone());
    this["security"] = json!([]);
    let metrics =
        api.add("get", "/metrics", "metrics", "Host or metrics token: metrics", json!({}));
    metrics["responses"]["200"]["content"] = json!({"application/openmetrics-text": {}});

    let ok = api.ok::<Vec<WorldListing>>();
    api.add("get", "/v1/worlds", "listWorlds", "Host: every world", ok);
    let (ok, body) = (api.ok::<WorldListing>(), api.body::<CreateWorld>());
    api.add("post", "/v1/worlds", "createWorld", "Host: create a world", ok)["requestBody"] = body;
    let ok = api.ok::<Welcome>();
    api.add("get", WORLD, "describeWorld", "The clock, and who the caller is", ok);
    let ok = api.ok::<()>();
    api.add("delete", WORLD, "deleteWorld", "Host: delete a world for good", ok);

    let at = |rest: &str| format!("{WORLD}/{rest}");
    let play = api.add("post", &at("requests"), "request", "A command or a query", reply);
    play["requestBody"] = json!({"required": true, "content": content(request)});
    let (ok, body) = (api.ok::<ReadPosition>(), api.body::<MarkRead>());
    api.add("post", &at("read"), "markRead", "Mark events as read", ok)["requestBody"] = body;
    let (ok, body) = (api.ok::<WorldClock>(), api.body::<SetClock>());
    api.add("patch", &at("clock"), "setClock", "Host: speed and pause", ok)["requestBody"] = body;
    let ok = api.ok::<()>();
    api.add("post", &at("restart"), "restartWorld", "Host: a new game of the scenario", ok);
    let ok = envelope("ok", json!({"type": "object", "additionalProperties": true}));
    api.add("get", &at("rules/schema"), "describeRules", "Host: the schema of the rules", ok);
    api.add("get", &at("save"), "exportWorld", "Host: the world as a save", save.clone());
    api.add("get", &at("snapshot"), "getSnapshot", "Host: the last stored snapshot", save);
    let ok = api.ok::<Vec<Token>>();
    api.add("get", &at("tokens"), "listTokens", "Host: the players' tokens", ok);
    let (ok, body) = (api.ok::<Token>(), api.body::<IssueToken>());
    api.add("post", &at("tokens"), "issueToken", "Host: issue a token", ok)["requestBody"] = body;
    let ok = api.ok::<()>();
    api.add("delete", &at("tokens/{id}"), "revokeToken", "Host: revoke a token", ok);
    api.add_events(&at("events"));

    let mut schemas = api.types.take_definitions(true);
    schemas.extend(game::schemas(engine));
    schemas.values_mut().for_each(schema::describe_defaults);
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Warfog", "version": env!("CARGO_PKG_VERSION")},
        "security": [{"token": []}],
        "paths": api.paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": schemas,
        },
    })
}

struct Api {
    types: SchemaGenerator,
    paths: Value,
}

impl Api {
    fn of<T: JsonSchema>(&mut self) -> Value {
        self.types.subschema_for::<T>().to_value()
    }

    fn ok<T: JsonSchema>(&mut self) -> Value {
        envelope("ok", self.of::<T>())
    }

    fn body<T: JsonSchema>(&mut self) -> Value {
        json!({"required": true, "content": content(self.of::<T>())})
    }

    fn add(&mut self, method: &str, path: &str, id: &str, summary: &str, ok: Value) -> &mut Value {
        let names = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let text = json!({"type": "string"});
        let parameter =
            |name| json!({"name": name, "in": "path", "required": true, "schema": text});
        let refusal = envelope("error", self.of::<Refusal>());
        self.paths[path][method] = json!({
            "operationId": id,
            "summary": summary,
            "parameters": names.map(parameter).collect::<Vec<_>>(),
            "responses": {
                "200": {"description": "Done", "content": content(ok)},
                "default": {"description": "Refused", "content": content(refusal)},
            },
        });
        &mut self.paths[path][method]
    }

    fn add_events(&mut self, path: &str) {
        let sent = json!({"anyOf": [self.of::<Push>(), named("Reply")]});
        let received =
            json!({"anyOf": [self.of::<SignIn>(), self.of::<Watch>(), named("Request")]});
        let query = Follow::json_schema(&mut self.types).to_value();
        let events =
            self.add("get", path, "followEvents", "A WebSocket of events and changes", json!({}));
        events["security"] = json!([{"token": []}, {}]);
        events["x-messages"] = json!({"server": sent, "client": received});
        let refused = events["responses"]["default"].take();
        events["responses"] = json!({"101": {"description": "Upgraded"}, "default": refused});
        let query = entries(&query["properties"])
            .map(|(name, schema)| json!({"name": name, "in": "query", "schema": schema}));
        if let Some(parameters) = events["parameters"].as_array_mut() {
            parameters.extend(query);
        }
    }
}

fn content(schema: Value) -> Value {
    json!({"application/json": {"schema": schema}})
}
