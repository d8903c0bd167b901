"""What a user's SQL does with its columns, read from DuckDB's own parse tree."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import duckdb

Node = dict[str, Any]

ORDER_COMPARISONS = {
    "COMPARE_LESSTHAN",
    "COMPARE_LESSTHANOREQUALTO",
    "COMPARE_GREATERTHAN",
    "COMPARE_GREATERTHANOREQUALTO",
}
EQUALITIES = {"COMPARE_EQUAL", "COMPARE_NOTEQUAL", "COMPARE_DISTINCT_FROM", "COMPARE_NOT_DISTINCT_FROM"}
NAMED_LIKE_AN_ID = re.compile(r"(?:id|mrn|csn)$")
FIRST, SECOND, EVERY = slice(0, 1), slice(1, 2), slice(None)
# Functions, with the arguments that they put in order.
ORDERING: dict[str, slice] = {
    **dict.fromkeys(("min", "max", "median"), FIRST),
    **dict.fromkeys(("least", "greatest"), EVERY),
    **dict.fromkeys(("arg_min", "arg_max", "argmin", "argmax", "min_by", "max_by"), SECOND),
}
# Functions, with the arguments whose text they hand on.
HANDING_ON: dict[str, slice] = {
    **dict.fromkeys(("least", "greatest", "ifnull"), EVERY),
    **dict.fromkeys(("trim", "ltrim", "rtrim", "lower", "upper", "replace", "regexp_replace", "nullif"), FIRST),
    **dict.fromkeys(("min", "max", "first", "last", "any_value", "arg_min", "arg_max", "lag", "lead"), FIRST),
}


class Origins(NamedTuple):
    """The columns and the string constants whose text an expression hands on."""

    columns: set[str]
    strings: set[str]


class Query:
    def __init__(self, sql: str) -> None:
        with duckdb.connect() as connection:
            tree = json.loads(connection.execute("select json_serialize_sql(?)", [sql]).fetchall()[0][0])
        self.sql = sql
        self.error = tree.get("error_message")
        self.nodes = list(_nodes(tree))

    @property
    def tables(self) -> list[str]:
        ctes = {cte["key"].lower() for node in self.nodes if "cte_map" in node for cte in node["cte_map"]["map"]}
        names = [node["table_name"] for node in self.nodes if node.get("type") == "BASE_TABLE"]
        return [name for name in dict.fromkeys(names) if name.lower() not in ctes]

    @property
    def columns(self) -> set[str]:
        named = {_column(node) for node in self.nodes if node.get("type") == "COLUMN_REF"}
        return named | {name.lower() for node in self.nodes for name in node.get("using_columns", ())}

    @property
    def computed_from(self) -> set[str]:
        """The columns that it does more with than select."""
        selected = {id(item) for node in self.nodes for item in node.get("select_list", ())}
        used = (node for node in self.nodes if node.get("type") == "COLUMN_REF" and id(node) not in selected)
        return {name for node in used for name in self.origins(node).columns}

    @property
    def strings(self) -> set[str]:
        return {text for node in self.nodes if node.get("class") == "CONSTANT" for text in self.origins(node).strings}

    @property
    def stacks_columns(self) -> bool:
        """Whether a union or an unpivot puts several columns into one."""
        return any(node.get("type") in ("SET_OPERATION_NODE", "PIVOT") for node in self.nodes)

    @property
    def looks_across_rows(self) -> bool:
        return any(node.get("class") in ("WINDOW", "SUBQUERY") for node in self.nodes)

    def may_read(self, column: str) -> bool:
        return self._names_read is None or column in self._names_read

    @cached_property
    def _names_read(self) -> set[str] | None:
        """None if it reads columns without naming them, as `*`, a natural join or a table's own name does."""
        tables = [node for node in self.nodes if node.get("type") == "BASE_TABLE"]
        reads_whole_rows = self.columns & {table[key].lower() for table in tables for key in ("table_name", "alias")}
        if reads_whole_rows or any(map(_reads_unnamed_columns, self.nodes)):
            return None
        return self.columns | {name.lower() for node in self.nodes for name in node.get("column_names", ())}

    def columns_beside(self, strings: set[str]) -> set[str]:
        """The columns that it compares or combines with one of these string constants."""
        found: set[str] = set()
        for node in (node for node in self.nodes if "class" in node):
            operands = [
                *_arguments(node),
                *(node[side] for side in ("left", "right", "lower", "upper") if side in node),
            ]
            # A cast such as date '1900-01-01' is a constant too.
            uncast = (operand.get("child") or operand for operand in operands if operand)
            constants = (operand for operand in uncast if operand.get("class") == "CONSTANT")
            if any(self.origins(constant).strings & strings for constant in constants):
                references = (child for child in _nodes(node) if child.get("type") == "COLUMN_REF")
                found.update(*(self.origins(reference).columns for reference in references))
        return found

    def orderings(self) -> Iterator[list[Node]]:
        """Each group of expressions whose values are put in order."""
        for node in self.nodes:
            if node.get("type") in ORDER_COMPARISONS:
                yield [node["left"], node["right"]]
            elif node.get("type") == "COMPARE_BETWEEN":
                yield [node["input"], node["lower"], node["upper"]]
            elif node.get("function_name") in ORDERING:
                # max(mrn) only picks the one id that a group has.
                ordered = _arguments(node)[ORDERING[node["function_name"]]]
                yield [argument for argument in ordered if not self._is_an_id(argument)]
            for sorter in _sorters(node):
                yield from ([key["expression"]] for key in sorter.get("orders", ()))

    def equalities(self) -> Iterator[tuple[Node, Node]]:
        for node in self.nodes:
            if node.get("type") in EQUALITIES:
                yield node["left"], node["right"]
            elif node.get("type") in ("COMPARE_IN", "COMPARE_NOT_IN"):
                yield from ((node["children"][0], other) for other in node["children"][1:])
            for name in node.get("using_columns", ()):
                yield column_node(name), column_node(name)

    def origins(self, node: Node, seen_aliases: frozenset[str] = frozenset()) -> Origins:
        if node["class"] == "CONSTANT":
            is_string = node["literal"]["kind"] == "STRING"
            return Origins(set(), {node["literal"]["text"]} if is_string else set())
        if node["class"] == "COLUMN_REF":
            name = _column(node)
            if name in seen_aliases or name not in self._aliases:
                return Origins({name}, set())
            parts = [self.origins(aliased, seen_aliases | {name}) for aliased in self._aliases[name]]
        else:
            parts = [self.origins(child, seen_aliases) for child in _handed_on(node)]
        return Origins(
            columns={column for part in parts for column in part.columns},
            strings={string for part in parts for string in part.strings},
        )

    def _is_an_id(self, expression: Node) -> bool:
        return any(NAMED_LIKE_AN_ID.search(column) for column in self.origins(expression).columns)

    @cached_property
    def _aliases(self) -> dict[str, list[Node]]:
        aliases: dict[str, list[Node]] = {}
        for item in (item for node in self.nodes for item in node.get("select_list", ()) if item.get("alias")):
            aliases.setdefault(item["alias"].lower(), []).append(item)
        return aliases


def column_node(name: str) -> Node:
    return {"class": "COLUMN_REF", "column_names": [name]}


def _nodes(tree: Any) -> Iterator[Node]:
    if isinstance(tree, dict):
        yield tree
        yield from _nodes(list(tree.values()))
    elif isinstance(tree, list):
        for child in tree:
            yield from _nodes(child)


def _reads_unnamed_columns(node: Node) -> bool:
    is_by_position = node.get("type") == "BASE_TABLE" and bool(node.get("column_name_alias"))
    is_implied = node.get("ref_type") == "NATURAL" or node.get("type") == "PIVOT"
    return is_by_position or is_implied or node.get("class") in ("STAR", "POSITIONAL_REFERENCE")


def _column(node: Node) -> str:
    return node["column_names"][-1].lower()


def _arguments(node: Node) -> list[Node]:
    return [argument["expression"] for argument in node.get("arguments", ())] or node.get("children", [])


def _handed_on(node: Node) -> list[Node]:
    if node["type"] == "OPERATOR_COALESCE":
        return node["children"]
    if node["type"] == "CASE_EXPR":
        return [*(check["then_expr"] for check in node["case_checks"]), node["else_expr"]]
    return _arguments(node)[HANDING_ON.get(node.get("function_name", ""), slice(0))]


def _sorters(node: Node) -> list[Node]:
    """The parts of a node whose `orders` decide a result. The order of a query's rows does so only if some are cut."""
    if node.get("class") == "WINDOW":
        return [node]
    if node.get("order_bys"):
        return [node["order_bys"]]
    return node["modifiers"] if len(node.get("modifiers", ())) > 1 else []
