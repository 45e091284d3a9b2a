"""Each tool of `draftcast mcp`, through the official client."""

import subprocess
from contextlib import AsyncExitStack

import anyio
from mcp import Client, StdioServerParameters, stdio_client

from benchmarks.scale.interfaces.visit import DRAFT, REWRITE, TEXT, Visit
from benchmarks.support.running import BenchmarkError


def time_tools(visit: Visit) -> None:
    author = {"author": DRAFT["author"]}
    calls = {
        "list_accounts": {},
        "score_draft": DRAFT,
        "compare_drafts": author | {"a": TEXT, "b": REWRITE},
        "get_advice": DRAFT,
        "get_findings": author,
        "judge_rewrites": DRAFT | {"candidates": visit.candidates},
    }

    async def drive() -> None:
        server = StdioServerParameters(command="draftcast", args=["mcp"], env=visit.product.env)
        async with AsyncExitStack() as stack:
            with visit.timing("MCP, until its tools are listed"):
                client = await stack.enter_async_context(Client(stdio_client(server, errlog=subprocess.DEVNULL)))
                tools = (await client.list_tools()).tools
            visit.expect((tool.name for tool in tools), calls)
            for name, arguments in calls.items():
                for when in ", first", "":
                    with visit.timing(f"MCP {name}{when}"):
                        result = await client.call_tool(name, arguments)
                    if result.is_error:
                        raise BenchmarkError(f"The tool {name} failed: {result.content}")

    anyio.run(drive)
