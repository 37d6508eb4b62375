from config.loading import TOML_NAME, load_settings
from config.reloading import following_settings
from config.saving import SettingsFile
from tests.servers import eventually


def test_a_model_saved_by_another_process_is_taken_up_and_outlasts_an_emptied_file():
    settings, heard = load_settings(), []
    path = settings.home / TOML_NAME
    with following_settings(settings, heard.append):
        SettingsFile(path).save({"INKROOM_MODEL__BASE_URL": "http://127.0.0.1/v1", "INKROOM_MODEL__NAME": "writer"})
        eventually(lambda: settings.model.name == "writer")
        path.write_text("")
        eventually(lambda: heard[-1].model.rehearsal)
    assert settings.model.name == "writer"


def test_an_access_list_that_is_begun_or_cut_counts_at_once_and_outlasts_an_emptied_file(room):
    path, heard = load_settings().home / TOML_NAME, []

    def is_let_in(user):
        return "INKROOM_ACCESS__PEOPLE" not in room.chat(user).say("/books", user)

    with following_settings(room.settings, heard.append):
        for people, barred in (("lin,wu", "zhou"), ("lin", "wu")):
            SettingsFile(path).save({"INKROOM_ACCESS__PEOPLE": people})
            eventually(lambda barred=barred: not is_let_in(barred))
        path.write_text("")
        eventually(lambda: not heard[-1].access.people)
    assert is_let_in("lin") and not is_let_in("qing")
