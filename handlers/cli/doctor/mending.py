"""`inkroom doctor --mend`: granting a Feishu app its missing scopes by a scan."""

from config.files import BadSetting
from config.loading import TOML_NAME
from config.partial_settings import survey_settings
from config.saving import SettingsFile
from handlers.channel import ChannelError
from handlers.cli.doctor.runner import unlogged
from handlers.cli.output import show
from handlers.cli.setup.scan import scan
from handlers.feishu.api import Api
from handlers.feishu.registration import FeishuRegistration
from handlers.feishu.scopes import NEEDS, OPTIONAL
from handlers.registration import ScanFailed, say

_ID, _SECRET = "INKROOM_FEISHU__APP_ID", "INKROOM_FEISHU__APP_SECRET"


def mend_scopes() -> None:
    """Offer the scan if a scope is missing. The checks that follow say whether it worked."""
    settings = survey_settings().settings
    feishu, language = settings.feishu, settings.language
    try:
        with unlogged():
            granted = Api(feishu).granted_scopes() if feishu else set()
            lacks = any(need.lacking(granted) for need in NEEDS.values()) or not granted.issuperset(OPTIONAL)
            if not (feishu and lacks):
                return show(say(language, "mend.nothing"))
            given = scan(FeishuRegistration(settings, feishu.app_id), "mend", language).settings
            if given[_ID] != feishu.app_id:
                return show(say(language, "mend.other_app", app=feishu.app_id))
            if given[_SECRET] != feishu.app_secret.get_secret_value():
                SettingsFile(settings.home / TOML_NAME).save({_SECRET: given[_SECRET]})
                show(say(language, "mend.new_secret"))
            show(say(language, "mend.done"))
    except ChannelError:
        show(say(language, "mend.unknown"))
    except ScanFailed as failure:
        show(failure.told(language))
    except BadSetting as fault:
        show(str(fault))
