"""The first course, from its button to its end."""

import re

import pytest
from playwright.sync_api import expect

from playground.experiments.course import COURSE
from tests.browser.samples import table
from tests.driving import LAPTOP, PHONE


def card(app):
    return app.page.locator(".st-key-course")


def follow(app, link, slug):
    app.page.get_by_role("link", name=link).click()
    app.page.wait_for_url(f"**/{slug}?*")
    return app.settle()


def shown(app):
    return app.slug, app.run, app.data_name, app.controls()


def assert_controls_exist(app, task):
    """A view or a method is also chosen, since what follows may name its controls."""
    for name in re.findall(r"\*\*(.+?)\*\*", task):
        choice, slider, button = (
            app.page.get_by_role(role, name=name, exact=role != "button")
            for role in ("radio", "slider", "button")
        )
        assert choice.or_(slider).or_(button).count(), f"{app.slug} has no control called {name}"
        if choice.count():
            choice.click()
            app.settle()


def test_every_page_of_the_course_fits_a_laptop_and_has_the_controls_that_its_tasks_name(app):
    app.open("")
    for number, (slug, step) in enumerate(COURSE.items(), 1):
        follow(app, "Next" if number > 1 else "Start here", slug)
        assert f"{number} of 6" in card(app).inner_text() and not app.notice
        assert card(app).get_by_role("listitem").count() in (2, 3)
        box = app.player.bounding_box()
        assert box["y"] + box["height"] <= LAPTOP["height"], slug
        for task in step.tasks:
            assert_controls_exist(app, task)
    app.page.get_by_role("link", name="Finish").click()
    app.page.get_by_text("You have finished the course").wait_for()


def test_the_course_lasts_through_a_reload_and_back_and_leaves_the_visitors_work_alone(app):
    with app.open("data").settle().new_run():
        app.upload("mine.csv", table())
    own = shown(app.settle())

    follow(app.go_home(), "Start here", "data")
    assert app.data_name == "Blobs"
    app.click_points((0.5, 0.5))
    drawn = shown(app.settle())
    assert app.data_name != "Blobs" and shown(app.reload()) == drawn
    assert follow(app, "Next", "gradient-descent").data_name == "Line"
    assert shown(app.reload().back()) == drawn and "1 of 6" in card(app).inner_text()

    app.button("Leave the course").click()
    assert shown(app.settle()) == own and "course" not in app.query
    expect(card(app)).to_have_count(0)
    assert "2 of 6" in card(app.forward()).inner_text()
    assert app.go("k-means").data_name == "mine.csv" and card(app).count() == 0
    assert app.go("gradient-descent").data_name == "mine.csv" and card(app).count() == 0


@pytest.mark.slow
def test_a_link_into_the_course_works_on_a_phone(visit):
    app = visit(viewport=PHONE).open("regularization?course=1").settle()
    assert app.query["method"] == "none" and "4 of 6" in card(app).inner_text()
    assert app.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert "3 of 6" in card(follow(app, "Back", "knn")).inner_text()


@pytest.mark.slow
def test_a_lesson_can_be_opened_and_left_during_the_course(app):
    app.open("k-means?course=1").settle().nudge("Clusters")
    before = shown(app.settle())
    app.menu("Lessons").get_by_role("button").first.click()
    assert {"course", "lesson"} <= set(app.settle().reload().query)
    app.menu("Lessons").get_by_role("button", name="Leave the lesson").click()
    assert shown(app.settle()) == before and "5 of 6" in card(app).inner_text()


@pytest.mark.slow
def test_the_course_goes_on_after_a_restart_of_the_server(far, line):
    far.open("k-means?course=1").settle().nudge("Clusters")
    before = shown(far.settle())
    line.server.restart()
    assert shown(far.settle()) == before and "5 of 6" in card(far).inner_text()
