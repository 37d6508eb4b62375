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
