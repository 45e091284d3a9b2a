"""A stand-in for an OpenAI-compatible server."""

from tests.history.stand_ins import Answer, StandIn


def completion(content, finish_reason="stop"):
    message = {"role": "assistant", "content": content}
    return Answer(200, {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]})


class LanguageModel(StandIn):
    """Answers with each of `texts` in turn."""

    def __init__(self, *texts):
        super().__init__()
        self.texts = texts

    def answer(self, request):
        if request.path != "/v1/chat/completions":
            return Answer(404)
        return completion(self.texts[(len(self.requests) - 1) % len(self.texts)])

    def settings(self, **more):
        return {"rewriter_url": f"{self.url}/v1", "rewriter_model": "tiny"} | more
