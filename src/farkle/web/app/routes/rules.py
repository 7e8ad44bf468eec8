"""Presets and house rules."""

from fastapi import APIRouter, Response
from pydantic import Field

from farkle.web.app.interview import Answers, Interview, interview
from farkle.web.app.request_types import Body, Name
from farkle.web.app.rule_fields import FormField, form_fields
from farkle.web.app.rule_form import (
    RuleForm,
    RulesView,
    read_form,
    read_rule_file,
    rule_file_name,
    rules_view,
    write_rule_file,
)
from farkle.web.app.rule_sets import RulesChoice, RuleSet, choice_of, listed_rule_sets
from farkle.web.app.rulebook import RulesRef
from farkle.web.app.scoring_chart import ScoringChart, scoring_chart
from farkle.web.app.services import Shared, blocking, download

router = APIRouter(prefix="/rules", tags=["rules"])


class RuleFile(Body):
    text: str = Field(max_length=50_000)
    name: Name = Field(default="Imported rules", description="For a file that gives none")


@router.get("")
@blocking
def list_rules(services: Shared) -> list[RuleSet]:
    return listed_rule_sets(services.rulebook)


@router.get("/find")
@blocking
def find_rules(rules: RulesRef, services: Shared) -> RulesChoice:
    return choice_of(rules, services.rulebook)


@router.get("/fields")
async def fields() -> list[FormField]:
    return form_fields()


@router.get("/show")
@blocking
def show_rules(rules: RulesRef, services: Shared) -> RulesView:
    return rules_view(services.rulebook.find(rules))


@router.get("/file", response_class=Response)
@blocking
def export_rules(rules: RulesRef, services: Shared) -> Response:
    found = services.rulebook.find(rules)
    return download(write_rule_file(found), rule_file_name(found), "application/toml")


@router.get("/chart")
@blocking
def chart(rules: RulesRef, services: Shared) -> ScoringChart:
    return scoring_chart(services.rulebook.find(rules))


@router.post("/interview")
@blocking
def ask_about_rules(given: Answers, services: Shared) -> Interview:
    """The questions about a rule sheet, and what the answers so far come to. Nothing is saved."""
    return interview(given.answers)


@router.post("/check")
@blocking
def check_rules(form: RuleForm, services: Shared) -> RulesView:
    return rules_view(read_form(form))


@router.post("/read")
@blocking
def read_rules(file: RuleFile, services: Shared) -> RulesView:
    """A rule file as the values of the form. Nothing is saved."""
    return rules_view(read_rule_file(file.text.removeprefix("\ufeff"), file.name))


@router.put("")
@blocking
def save_rules(form: RuleForm, services: Shared) -> RulesView:
    rules = read_form(form)
    services.rulebook.save(rules, overwrite=form.confirmed, edited=form.edited)
    return rules_view(rules)


@router.delete("", status_code=204)
@blocking
def delete_rules(rules: Name, services: Shared) -> None:
    """Games that were started under these rules keep their own copy."""
    services.rulebook.delete(rules)
