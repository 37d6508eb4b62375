"""People's own Docs and wikis: their text, and who may open them."""

import secrets
from dataclasses import dataclass, field

from tests.standins.feishu.refusal import Refusal, require

TEXT = "docx:document:readonly"
META = "drive:drive.metadata:readonly"
COLLABORATORS = "docs:permission.member:retrieve"
SHARING = "docs:permission.setting:read"
NODE = "wiki:node:read"
WIKI_MEMBERS = "wiki:member:retrieve"
LINK_SCOPES = {TEXT, META, COLLABORATORS, SHARING, NODE, WIKI_MEMBERS}

_TYPES = {"ou": ("openid", "user"), "oc": ("openchat", "chat"), "od": ("opendepartmentid", "department")}


def _token():
    return secrets.token_hex(14)[:27]


@dataclass
class Paper:
    title: str
    text: str
    owner: str = "lin"
    kind: str = "docx"
    # The ids of people, groups and departments. The second are those who have a wiki's page without its children.
    collaborators: list = field(default_factory=list)
    page_only: list = field(default_factory=list)
    link_share: str = "closed"
    external_access: str = "open"
    # Who may copy it, and the right that its collaborators have.
    copying: str = "anyone_can_view"
    right: str = "view"
    # Its wiki, and which of that wiki's members it admits.
    space: str = ""
    admits: tuple = ("wiki_space_member",)
    shortcut_to: "Paper | None" = None
    # It belongs to another company.
    foreign: bool = False
    bot_reads: bool = True
    bot_sees_collaborators: bool = True
    deleted: bool = False
    token: str = field(default_factory=_token)
    node: str = field(default_factory=_token)

    @property
    def url(self):
        return "https://acme.feishu.cn/" + (f"wiki/{self.node}" if self.space else f"docx/{self.token}")


class Library:
    def __init__(self, tenant):
        self.tenant = tenant
        self.papers = []
        # The ids of each wiki's members.
        self.spaces = {}
        # People from another company.
        self.outsiders = set()
        self.most_bytes = 10 * 1024 * 1024

    def add(self, title, text, **details):
        self.papers.append(Paper(title, text, **details))
        return self.papers[-1]

    def company_of(self, user):
        return "t2" if user in self.outsiders else "t1"

    def routes(self):
        return [
            ("POST", "drive/v1/metas/batch_query", self.metas, META),
            ("GET", "docx/v1/documents/{token:[0-9a-f]{27}}/raw_content", self.raw_content, TEXT),
            ("GET", "drive/v1/permissions/{token}/members", self.collaborators, COLLABORATORS),
            ("GET", "drive/v2/permissions/{token}/public", self.sharing, SHARING),
            ("GET", "wiki/v2/spaces/get_node", self.get_node, NODE),
            ("GET", "wiki/v2/spaces/{space}/members", self.wiki_members, WIKI_MEMBERS),
        ]

    async def metas(self, request):
        asked, found, failed = (await request.json()).get("request_docs", []), [], []
        require(1 <= len(asked) <= 200, 99992402, "field validation failed")
        for one in asked:
            paper = self._find(one["doc_type"], one["doc_token"])
            if paper and paper.bot_reads and not paper.deleted:
                found.append(one | {"title": paper.title, "owner_id": f"ou_{paper.owner}"})
            else:
                failed.append({"token": one["doc_token"], "code": 970003 if paper and not paper.deleted else 970005})
        return {"data": {"metas": found, "failed_list": failed}}

    async def raw_content(self, request):
        paper = self._find("docx", request.match_info["token"])
        if not paper:
            raise Refusal(1770002, "not found", 404)
        require(not paper.deleted, 1770003, "resource deleted")
        if not paper.bot_reads:
            raise Refusal(1770032, "forbidden", 403)
        require(len(paper.text.encode()) <= self.most_bytes, 1770033, "raw content size exceed limited")
        return {"data": {"content": f"{paper.title}\n{paper.text}\n"}}

    async def collaborators(self, request):
        paper, query = self._guarded(request), request.query
        if not paper.bot_sees_collaborators:
            raise Refusal(1063002, "Permission denied", 403)
        if query["type"] == "wiki" and query.get("perm_type") == "single_page":
            members = [_member(one) for one in paper.page_only]
        else:
            members = [_member(f"ou_{paper.owner}") | {"external_label": paper.foreign}]
            members += map(_member, paper.collaborators)
            wiki = {"member_type": "wikispaceid", "member_id": paper.space}
            members += [wiki | {"type": kind} for kind in paper.admits if paper.space]
        shown = {"member_type", "member_id", *query.get("fields", "").split(",")}
        return {
            "data": {"items": [{key: one[key] for key in shown & set(one)} | {"perm": paper.right} for one in members]}
        }

    async def sharing(self, request):
        paper = self._guarded(request)
        public = {"link_share_entity": paper.link_share, "external_access_entity": paper.external_access}
        return {"data": {"permission_public": public | {"copy_entity": paper.copying}}}

    async def get_node(self, request):
        paper = self._find("wiki", request.query.get("token"))
        require(paper and not paper.deleted, 131005, "not found")
        require(paper.bot_reads, 131006, "permission denied")
        origin = paper.shortcut_to or paper
        node = {
            "space_id": paper.space,
            "node_token": paper.node,
            "node_type": "shortcut" if paper.shortcut_to else "origin",
            "origin_node_token": origin.node,
            "origin_space_id": origin.space,
            "obj_token": origin.token,
            "obj_type": origin.kind,
            "title": origin.title,
            "owner": f"ou_{paper.owner}",
        }
        return {"data": {"node": node}}

    async def wiki_members(self, request):
        members = self.spaces.get(request.match_info["space"])
        require(members is not None, 131006, "wiki space permission denied")
        start, size = int(request.query.get("page_token") or 0), int(request.query.get("page_size", 20))
        require(size <= 50, 131002, "param err")
        page = [_member(one) | {"member_role": "member"} for one in members[start : start + size]]
        more = {"has_more": True, "page_token": str(start + size)} if start + size < len(members) else {}
        return {"data": {"members": page, "has_more": False} | more}

    def _find(self, kind, token):
        return next((one for one in self.papers if (kind, token) in (("wiki", one.node), (one.kind, one.token))), None)

    def _guarded(self, request):
        paper = self._find(request.query.get("type"), request.match_info["token"])
        require(paper, 1063001, "Invalid parameter")
        if paper.deleted:
            raise Refusal(1063005, "Resource is deleted", 404)
        if not paper.bot_reads:
            raise Refusal(1063002, "Permission denied", 403)
        return paper


def _member(member_id):
    member_type, kind = _TYPES[member_id[:2]]
    return {"member_type": member_type, "member_id": member_id, "type": kind}
