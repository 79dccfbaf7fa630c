"""Clicks, drags and hovering on the pages about clustering, dimensions, probability and the rest."""

from playwright.sync_api import expect


def test_dragging_the_cut_recolours_at_once_and_sets_k_on_release(tab):
    tab.open("hierarchical").go_to(-1)
    at_four = tab.pixels()
    x, y = tab.handle("cut")
    tab.drag((x, y), (x, tab.spot(0, 0.22, panel=1)[1]), release=False)
    expect(tab.player).to_contain_text("cut: 2 clusters")
    expect(tab.player).to_contain_text("gives 2 clusters")
    held = tab.pixels()
    assert held != at_four and "n_clusters" not in tab.query

    tab.page.mouse.up()
    assert "gives 2 clusters" in tab.settle().sentence
    assert "n_clusters=2" in tab.page.url
    assert tab.pixels() == held


def test_hovering_over_the_scatter_highlights_the_dendrogram(tab):
    tab.open("hierarchical").go_to(-1)
    plain = tab.pixels(1)
    tab.page.mouse.move(*tab.spot(0.25, 0.62))
    assert tab.go_to(-1).pixels(1) != plain


def test_clicking_the_longest_gap_cuts_there(tab):
    tab.open("hierarchical?view=choose-k&n_clusters=2").go_to(-1)
    with tab.new_run():
        tab.page.mouse.click(*tab.spot_of(4, 1, panel=2))
    assert "gives 4 clusters" in tab.sentence


def test_a_click_or_a_drag_on_the_k_distance_plot_sets_the_radius(tab):
    tab.open("dbscan")
    with tab.new_run():
        tab.page.mouse.click(*tab.spot(0.6, 0.05, panel=1))
    assert "1 cluster and" in tab.go_to(-1).player.inner_text()
    with tab.new_run():
        tab.drag(tab.handle("eps"), tab.spot(0.2, 0.97, panel=1))
    assert "0 clusters and 200 noise points" in tab.go_to(-1).player.inner_text()


def test_a_mixtures_start_and_its_query_can_be_dragged_and_k_clicked(tab):
    tab.open("gaussian-mixture").go_to(0)
    with tab.new_run():
        tab.drag(tab.handle("start"), tab.spot(0.2, 0.2))
    assert "the positions that you chose" in tab.go_to(0).sentence

    tab.open("gaussian-mixture?view=query")
    tab.drag(tab.handle("query"), tab.spot(0.05, 0.05), release=False)
    tab.player.locator(".pl-note").filter(has_text="the query is novel").wait_for()
    tab.page.mouse.up()
    assert "It is novel" in tab.settle().sentence

    tab.open("gaussian-mixture?view=choose-k")
    with tab.new_run():
        tab.page.mouse.click(*tab.spot(0.5, 0.5, panel=1))
    tab.page.wait_for_url("**n_components=*")


def test_the_bayes_query_and_the_gaussians_can_be_dragged(tab):
    for method, shape in (("plane", "axis"), ("line", "deviation")):
        tab.open(f"bayes?method={method}").go_to(-1)
        with tab.new_run():
            tab.drag(tab.handle("query"), tab.spot(0.2, 0.6))
        assert "predicting A" in tab.go_to(-1).sentence

        tab.open(f"bayes?method={method}&view=by-hand")
        table = tab.player.locator("table")
        for name, across in (("mean", 0.7), (shape, 0.1)):
            before = table.inner_text()
            with tab.new_run():
                tab.drag(tab.handle(name), tab.spot(across, 0.3))
            assert table.inner_text() != before


def test_the_axis_turns_by_dragging_and_by_a_click_on_the_curve(tab):
    tab.open("pca?view=turn")
    before, sentence = tab.pixels(), tab.sentence
    tab.drag(tab.handle("axis"), tab.spot(0.9, 0.2), release=False)
    expect(tab.player).to_contain_text("° keeps 9")
    assert tab.pixels() != before
    tab.page.mouse.up()
    assert tab.settle().sentence != sentence

    with tab.new_run():
        tab.page.mouse.click(*tab.spot((32 + 4) / 188, 0.5, panel=1))
    assert "This is the first principal component" in tab.sentence


def test_the_axes_are_renamed_while_the_cloud_is_rotated(tab):
    titles = tab.open("pca").player.locator(".pl-panel").first.locator(".xtitle")
    for step, title in (4, "PC 1"), (1, "x₁, centred"), (6, "x₁"):
        tab.go_to(step)
        expect(titles).to_have_text(title)


def test_a_click_reveals_a_label_and_another_hides_it(tab):
    tab.open("semi-supervised")
    for labels in (3, 2):
        with tab.new_run():
            tab.page.mouse.click(*tab.spot(0.85, 0.4))
        assert f"Only {labels} of 200 points" in tab.go_to(0).sentence


def test_a_click_edits_the_world(tab):
    tab.open("reinforcement?map=S....&tool=goal")
    with tab.new_run():
        tab.page.mouse.click(*tab.spot(0.53, 0.5))
    assert "9, which is optimal" in tab.go_to(-1).player.inner_text()
