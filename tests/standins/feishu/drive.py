"""Importing Markdown as a Doc, sharing it, reading it back, its comments, and deleting it."""

import json
from dataclasses import dataclass, field

from tests.standins.feishu.cards import MARKDOWN
from tests.standins.feishu.messages import new_id
from tests.standins.feishu.refusal import Refusal, require

DOC_UPLOAD = "docs:document.media:upload"
DOC_IMPORT = "docs:document:import"
DOC_SHARE = "docs:permission.member:create"
DOC_UNSHARE = "docs:permission.member:delete"
DOC_DELETE = "space:document:delete"
DOC_TEXT = "docx:document:readonly"
COMMENT_READ = "docs:document.comment:read"
COMMENT_REPLY = "docs:document.comment:create"
COMMENT_RESOLVE = "docs:document.comment:update"
ROUND_TRIP = {DOC_TEXT, COMMENT_READ, COMMENT_REPLY, COMMENT_RESOLVE}


@dataclass
class Comment:
    # Empty for a comment on the whole Doc.
    quote: str
    # Each one's open id and words. The first is the comment itself.
    replies: list
    solved: bool = False
    # The index of the block that it marks.
    block: int | None = None
    id: str = field(default_factory=lambda: new_id("7"))

    def listed(self):
        return [
            {"reply_id": f"{self.id}{at}", "user_id": user, "content": {"elements": [_text_run(text)]}}
            for at, (user, text) in enumerate(self.replies)
        ]


@dataclass
class Doc:
    title: str
    # Each block's tag, such as h1 or p, and its words.
    blocks: list
    # Links, pictures, tables and other markup that took effect.
    live_markup: list
    polls_left: int
    token: str = field(default_factory=lambda: new_id("doxcn"))
    # By chat id or open id. The app's own right is not among them.
    rights: dict = field(default_factory=dict)
    comments: list = field(default_factory=list)

    def edit(self, old, *new):
        """Puts these paragraphs in the place of the one that reads `old`."""
        [at] = [at for at, (_, words) in enumerate(self.blocks) if words == old]
        self.blocks[at : at + 1] = [(self.blocks[at][0], words) for words in new]

    def comment(self, user, text, quote="", nth=0):
        assert quote in self.text, "Only what is there can be marked"
        places = [at for at, (_, words) in enumerate(self.blocks) if quote.split("\n")[0] in words]
        self.comments.append(Comment(quote, [(f"ou_{user}", text)], block=places[nth] if quote else None))
        return self.comments[-1]

    @property
    def text(self):
        return "\n".join(words for _, words in self.blocks)

    @property
    def headings(self):
        return [(tag, words) for tag, words in self.blocks if tag != "p"]


class Drive:
    def __init__(self, tenant):
        self.tenant = tenant
        self.docs = {}
        self.trash = {}
        # How an import goes: the polls that find it still running, its final status, and the blocks that it keeps.
        self.slow_polls = 0
        self.job_status = 0
        self.most_blocks = 20_000
        # A page may hold less than was asked for.
        self.most_a_page = 100
        self._media = {}
        self._tickets = {}

    async def upload_media(self, request):
        fields = {part.name: bytes(await part.read()) async for part in await request.multipart()}
        require(fields.get("parent_type") == b"ccm_import_open" and fields.get("file"), 1061002, "params error")
        require(fields.get("size") == b"%d" % len(fields["file"]), 1062009, "the size is inconsistent")
        require(len(fields["file"]) <= 20 * 1024 * 1024, 1061043, "file size beyond limit")
        extra = json.loads(fields.get("extra", b"{}"))
        require(extra == {"obj_type": "docx", "file_extension": "md"}, 1061002, "params error")
        require(fields.get("file_name", b"").endswith(b".md"), 1069910, "import file extension not match")
        token = new_id("box")
        self._media[token] = (self.tenant.now(), fields["file"].decode())
        return {"data": {"file_token": token}}

    async def start_import(self, request):
        body = await request.json()
        require(body.get("file_extension") == "md", 1069910, "import file extension not match")
        require(body.get("type") == "docx" and body.get("file_token") in self._media, 1069904, "invalid param")
        require(body.get("point") == {"mount_type": 1, "mount_key": ""}, 1069908, "mount point not found")
        uploaded, markdown = self._media[body["file_token"]]
        require(self.tenant.now() - uploaded <= 300, 1069913, "import file token expired")
        doc, ticket = Doc(body["file_name"], *_read(markdown), self.slow_polls), new_id("ticket")
        self.docs[doc.token] = self._tickets[ticket] = doc
        return {"data": {"ticket": ticket}}

    async def poll_import(self, request):
        doc = self._tickets.get(request.match_info["ticket"])
        require(doc, 1069904, "invalid param")
        doc.polls_left -= 1
        if doc.polls_left >= 0 or self.job_status:
            return {"data": {"result": {"job_status": 2 if doc.polls_left >= 0 else self.job_status}}}
        extra = ["1000"] if len(doc.blocks) > self.most_blocks else []
        found = {"token": doc.token, "url": f"https://tenant.example/docx/{doc.token}", "extra": extra}
        return {"data": {"result": {"job_status": 0, "job_error_msg": "success", **found}}}

    async def share(self, request):
        body, doc = await request.json(), self.docs.get(request.match_info["token"])
        require(doc and request.query.get("type") == "docx", 1063001, "Invalid parameter")
        require(body.get("perm") in ("view", "edit", "full_access"), 1063001, "Invalid parameter")
        member, kind = body.get("member_id", ""), (body.get("member_type"), body.get("type"))
        if kind == ("openchat", "chat"):
            chat = self.tenant.chats.get(member)
            require(chat and chat.mode != "p2p" and chat.has_bot, 1063003, "Invalid operation")
        else:
            require(kind == ("openid", "user") and member.startswith("ou_"), 1063001, "Invalid parameter")
        doc.rights[member] = body["perm"]
        return {"data": {"member": body}}

    async def unshare(self, request):
        token, member = request.match_info["token"], request.match_info["member"]
        if token not in self.docs:
            raise Refusal(1063005, "Resource is deleted", 404)
        kind = ("openid", "user") if member.startswith("ou_") else ("openchat", "chat")
        require((request.query.get("member_type"), (await request.json()).get("type")) == kind, 1063001, "Invalid")
        require(request.query.get("type") == "docx" and self.docs[token].rights.pop(member, ""), 1063001, "Invalid")
        return {"data": {}}

    async def delete_file(self, request):
        token = request.match_info["token"]
        require(request.query.get("type") == "docx", 1061002, "params error")
        require(token not in self.trash, 1061007, "file has been delete")
        require(token in self.docs, 1061003, "not found")
        self.trash[token] = self.docs.pop(token)
        return {"data": {}}

    def feedback_routes(self):
        comments = "drive/v1/files/{token}/comments"
        return [
            ("GET", "docx/v1/documents/{token}/raw_content", self.raw_content, DOC_TEXT),
            ("GET", "docx/v1/documents/{token}/blocks", self.list_blocks, DOC_TEXT),
            ("GET", comments, self.list_comments, COMMENT_READ),
            ("GET", comments + "/{id}/replies", self.list_replies, COMMENT_READ),
            ("POST", comments + "/{id}/replies", self.add_reply, COMMENT_REPLY),
            ("PATCH", comments + "/{id}", self.solve_comment, COMMENT_RESOLVE),
        ]

    async def raw_content(self, request):
        token = request.match_info["token"]
        require(token not in self.trash, 1770003, "resource deleted")
        if token not in self.docs:
            raise Refusal(1770002, "not found", 404)
        return {"data": {"content": f"{self.docs[token].title}\n{self.docs[token].text}\n"}}

    async def list_blocks(self, request):
        doc, items = self.docs[request.match_info["token"]], []
        for at, (tag, words) in enumerate(doc.blocks):
            style = {"comment_ids": [one.id for one in doc.comments if one.block == at]}
            runs = [{"content": words[:1]}, {"content": words[1:], "text_element_style": style}]
            kind = "text" if tag == "p" else f"heading{tag[1:]}"
            items.append({"block_id": f"b{at}", kind: {"elements": [{"text_run": run} for run in runs]}})
        return self._page(request, items, most=500)

    async def list_comments(self, request):
        solved = request.query.get("is_solved")
        require(solved in (None, "true", "false"), 1069302, "param error")
        items = [
            {
                "comment_id": one.id,
                "user_id": one.replies[0][0],
                "is_solved": one.solved,
                "is_whole": not one.quote,
                "quote": one.quote,
                "has_more": len(one.replies) > self.most_a_page,
                "reply_list": {"replies": one.listed()[: self.most_a_page]},
            }
            for one in self._commented(request).comments
            if solved in (None, json.dumps(one.solved))
        ]
        return self._page(request, items)

    async def list_replies(self, request):
        return self._page(request, self._comment(request).listed())

    async def add_reply(self, request):
        comment, [element] = self._comment(request), (await request.json())["content"]["elements"]
        text = element["text_run"]["text"]
        require(comment.quote and element == _text_run(text) and len(text) <= 1000, 1069302, "param error")
        comment.replies.append((self.tenant.bot_id, text))
        return {"data": comment.listed()[-1]}

    async def solve_comment(self, request):
        comment, solved = self._comment(request), (await request.json()).get("is_solved")
        require(isinstance(solved, bool), 1069302, "param error")
        comment.solved = solved
        return {"data": {}}

    def _commented(self, request):
        token = request.match_info["token"]
        require(request.query.get("file_type") == "docx", 1069302, "param error")
        require(token not in self.trash, 1069304, "docs had been deleted")
        require(token in self.docs, 1069305, "docs not exist")
        return self.docs[token]

    def _comment(self, request):
        for comment in self._commented(request).comments:
            if comment.id == request.match_info["id"]:
                return comment
        raise Refusal(1069307, "not exist", 404)

    def _page(self, request, items, most=100):
        start, size = int(request.query.get("page_token", 0)), int(request.query.get("page_size", 50))
        require(size <= most, 1069302, "param error")
        end = start + min(size, self.most_a_page)
        more = {"page_token": str(end)} if end < len(items) else {}
        return {"data": {"items": items[start:end], "has_more": bool(more), **more}}


def _text_run(text):
    return {"type": "text_run", "text_run": {"text": text}}


def _read(markdown):
    blocks, live, tag = [], [], ""
    for token in MARKDOWN.parse(markdown):
        if token.type == "inline":
            blocks.append((tag, "".join(child.content for child in token.children)))
            live += [child.type for child in token.children if child.type != "text"]
        elif token.type.startswith(("paragraph", "heading")):
            tag = token.tag
        else:
            live.append(token.type)
    return blocks, live
