//! A recursive-descent parser for Graphviz's DOT language: one function for each rule of its grammar.

use super::cursor::Cursor;
use super::dot_tokens::{self, Token};
use super::{Parsed, Position};

/// A whole file.
#[derive(Debug, PartialEq)]
pub struct Document {
    /// Whether it is a `digraph`, whose edges go one way.
    pub directed: bool,
    pub graph: Graph,
}

/// A graph or subgraph. Two with the same name stay apart.
#[derive(Debug, PartialEq)]
pub struct Graph {
    pub name: Option<String>,
    pub at: Position,
    pub statements: Vec<Statement>,
}

/// A statement that adds to a graph. Those that only set defaults are checked and dropped.
#[derive(Debug, PartialEq)]
pub enum Statement {
    Node(Node),
    Subgraph(Graph),
    /// A chain of two or more ends, each a subgraph or a list of nodes.
    Edges(Vec<Vec<Statement>>),
}

/// A node's name, and the attributes given with it.
#[derive(Debug, PartialEq)]
pub struct Node {
    pub name: String,
    pub at: Position,
    pub attributes: Vec<(String, String)>,
}

/// Each node of `a, b [x = 1]` gets a copy of the attributes, so the list needs a limit.
const MAX_LIST: usize = 20;

/// The parser, with one token of lookahead.
struct Parser<'a> {
    cursor: Cursor<'a>,
    token: Token,
    at: Position,
    directed: bool,
}

/// `graph : 'strict'? ( 'graph' | 'digraph' ) ID? '{' stmt_list '}'`
pub fn parse(text: &str) -> Parsed<Document> {
    let mut cursor = Cursor::new(text);
    let (token, at) = dot_tokens::next(&mut cursor)?;
    let mut parser = Parser {
        cursor,
        token,
        at,
        directed: false,
    };
    parser.eat("strict")?;
    parser.directed = parser.eat("digraph")?;
    if !parser.directed && !parser.eat("graph")? {
        return parser.unexpected("`digraph`");
    }
    let graph = parser.body(at, 1)?;
    if parser.token != Token::End {
        return parser.unexpected("the end of the file");
    }
    let directed = parser.directed;
    Ok(Document { directed, graph })
}

impl Parser<'_> {
    /// `ID? '{' stmt_list '}'`, where `stmt_list : ( stmt ';'? )*`
    fn body(&mut self, at: Position, depth: usize) -> Parsed<Graph> {
        at.check_depth(depth)?;
        let name = self.optional_id()?;
        let opened = self.at;
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.eat("}")? {
            if self.token == Token::End {
                return opened.error("this `{` is never closed by `}`");
            }
            self.statement(&mut statements, depth)?;
            while self.eat(";")? {}
        }
        Ok(Graph {
            name,
            at,
            statements,
        })
    }

    /// `stmt : attr_stmt | ID '=' ID | node_stmt | edge_stmt | subgraph`
    fn statement(&mut self, statements: &mut Vec<Statement>, depth: usize) -> Parsed<()> {
        if self.eat("graph")? || self.eat("node")? || self.eat("edge")? {
            if self.token != Token::Symbol("[") {
                return self.unexpected("`[` after this keyword (as a name, it needs quotes)");
            }
            return self.attributes().map(drop);
        }
        let mut items = self.endpoint(depth)?;
        if matches!(items[..], [Statement::Node(_)]) && self.eat("=")? {
            return self.id().map(drop);
        }
        if self.edge_operator()? {
            items = vec![self.edges(items, depth)?];
        }
        let attributes = self.attributes()?;
        for mut item in items {
            if let Statement::Node(node) = &mut item {
                node.attributes.clone_from(&attributes);
            }
            statements.push(item);
        }
        Ok(())
    }

    /// `edge_stmt : endpoint ( edgeop endpoint )+`, from just after the first `edgeop`
    fn edges(&mut self, first: Vec<Statement>, depth: usize) -> Parsed<Statement> {
        let mut chain = vec![first, self.endpoint(depth)?];
        while self.edge_operator()? {
            chain.push(self.endpoint(depth)?);
        }
        Ok(Statement::Edges(chain))
    }

    /// `edgeop : '->'` in a digraph, and `'--'` in a graph
    fn edge_operator(&mut self) -> Parsed<bool> {
        let (right, wrong) = if self.directed {
            ("->", "--")
        } else {
            ("--", "->")
        };
        if self.token == Token::Symbol(wrong) {
            return self.unexpected(&format!("`{right}` in this kind of graph"));
        }
        self.eat(right)
    }

    /// `endpoint : node_id ( ',' node_id )* | ( 'subgraph' ID? )? '{' stmt_list '}'`
    fn endpoint(&mut self, depth: usize) -> Parsed<Vec<Statement>> {
        let at = self.at;
        if self.eat("subgraph")? || self.token == Token::Symbol("{") {
            return Ok(vec![Statement::Subgraph(self.body(at, depth + 1)?)]);
        }
        let mut nodes = vec![self.node_id()?];
        while self.eat(",")? {
            if nodes.len() == MAX_LIST {
                return at.error(format!(
                    "this list has more than {MAX_LIST} names; use `{{ a b }}`"
                ));
            }
            nodes.push(self.node_id()?);
        }
        Ok(nodes)
    }

    /// `node_id : ID ( ':' ID ){0,2}`
    fn node_id(&mut self) -> Parsed<Statement> {
        let at = self.at;
        let name = self.id()?;
        for _port_and_compass_point in 0..2 {
            if self.eat(":")? {
                self.id()?;
            }
        }
        let attributes = Vec::new();
        Ok(Statement::Node(Node {
            name,
            at,
            attributes,
        }))
    }

    /// `attr_list : ( '[' ( ID '=' ID ( ';' | ',' )? )* ']' )*`
    fn attributes(&mut self) -> Parsed<Vec<(String, String)>> {
        let mut attributes = Vec::new();
        while self.eat("[")? {
            while !self.eat("]")? {
                let Some(key) = self.optional_id()? else {
                    return self.unexpected("an attribute or `]`");
                };
                self.expect("=")?;
                attributes.push((key, self.id()?));
                let _separator = self.eat(";")? || self.eat(",")?;
            }
        }
        Ok(attributes)
    }

    /// Takes an `ID`, which must come next.
    fn id(&mut self) -> Parsed<String> {
        self.optional_id()?
            .map_or_else(|| self.unexpected("a name"), Ok)
    }

    /// Takes an `ID` if one comes next.
    fn optional_id(&mut self) -> Parsed<Option<String>> {
        let Token::Id(text) = &mut self.token else {
            return Ok(None);
        };
        let text = std::mem::take(text);
        self.advance()?;
        Ok(Some(text))
    }

    /// Takes a symbol or keyword, which must come next.
    fn expect(&mut self, symbol: &'static str) -> Parsed<()> {
        if self.eat(symbol)? {
            return Ok(());
        }
        self.unexpected(&format!("`{symbol}`"))
    }

    /// Takes a symbol or keyword if it comes next, and says whether it did.
    fn eat(&mut self, symbol: &'static str) -> Parsed<bool> {
        let found = self.token == Token::Symbol(symbol);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    /// Reads the next token.
    fn advance(&mut self) -> Parsed<()> {
        (self.token, self.at) = dot_tokens::next(&mut self.cursor)?;
        Ok(())
    }

    /// Fails because the next token is not what the grammar wants.
    fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        self.at
            .error(format!("expected {wanted}, found {}", self.token))
    }
}
