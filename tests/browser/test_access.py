"""Tests links and files in the browser, as the host and the GM meet them."""

import base64

from playwright.async_api import expect

from tabard.formats.pictures import read_picture
from tabard.formats.sounds import read_sound
from tests.support.samples.tagged_media import (
    encode_image,
    exif,
    png_chunk,
    sample_image,
    tagged_picture,
    tagged_sound,
)


async def test_the_hosts_browser_keeps_one_link_of_its_own_across_restarts(served, visit):
    async def kept():
        await expect(host.page.locator(".world").first).to_be_visible()
        await host.page.wait_for_url("**/#lobby")
        return await host.page.evaluate("localStorage['tabard:/:host']")

    printed = served.host_token
    host = await visit(f"{served.url}/#host={printed}")
    own = await kept()
    assert own != printed
    served.kill()
    served.start()
    await host.page.reload()
    assert await kept() == own
    for token in (served.host_token, printed):
        await host.page.goto("about:blank")
        await host.page.goto(f"{served.url}/#host={token}")
        assert await kept() == own


async def test_a_gm_revokes_an_old_link_and_removes_a_gm_with_their_fork(served, gm_bot, visit):
    second = served.invite(gm_bot.link, "gm", "Sam")
    served.call(second["token"], "POST", f"seats/{gm_bot.link['seat']}/links")
    bea = served.invite(second, "player", "Bea")
    fork = served.call(second["token"], "POST", "forks", json={"seq": 1, "name": "What if"})
    gm = await visit(gm_bot.link["url"])
    await gm.button("Invite").click()
    anne = gm.dialog.locator(".seats > li", has_text="Anne")
    await anne.get_by_role("button", name="Copy link").click()
    fresh = gm.dialog.locator(".fresh-link")
    await expect(fresh).to_be_visible()
    await anne.get_by_label("List and revoke links").click()
    await anne.get_by_role("button", name="Revoke", exact=True).first.click()
    await expect(anne.get_by_role("listitem")).to_contain_text(["Link 2,"])
    await expect(anne.get_by_role("listitem")).to_have_count(1)
    await expect(fresh).to_be_visible()
    await anne.get_by_role("button", name="Revoke", exact=True).click()
    await expect(fresh).to_be_hidden()

    await gm.button("Remove “Sam”").click()
    await expect(gm.dialog).to_contain_text("made for GM are revoked")
    await expect(gm.dialog.get_by_label("“What if”")).to_be_checked()
    await expect(gm.dialog.get_by_label("Bea")).not_to_be_checked()
    assert await gm.accessibility_violations() == []
    await gm.button("Remove").click()
    await expect(gm.button("Remove “Sam”")).to_be_hidden()
    statuses = []
    for link in (bea, fork):
        headers = {"Authorization": f"Bearer {link['token']}"}
        statuses.append(
            (await gm.page.request.get(f"{served.url}/api/seats", headers=headers)).status
        )
    assert statuses == [403, 401]


async def test_a_browser_shows_and_plays_an_upload_as_it_does_the_file(visit):
    async def measure(script, data):
        address = f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
        return await page.evaluate(script, address)

    page, plain = (await visit("about:blank")).page, encode_image(sample_image(), "PNG")
    pictures = [tagged_picture(format, orientation=6) for format in ("JPEG", "PNG", "WEBP", "AVIF")]
    pictures += [
        encode_image(sample_image(), "JPEG", xmp=b'<rdf:Description tiff:Orientation="6"/>'),
        plain[:-12] + png_chunk(b"eXIf", exif(6)[6:]) + plain[-12:],
        plain[:33] + png_chunk(b"tEXt", b"Title\0Inn", damaged=True) + plain[33:],
    ]
    size = """async (src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        return [image.naturalWidth, image.naturalHeight];
    }"""
    reads = list(map(read_picture, pictures))
    sizes = [[read.width, read.height] for read in reads]
    assert [await measure(size, data) for data in pictures] == sizes
    assert [await measure(size, read.data) for read in reads] == sizes

    length = """async (src) => {
        const bytes = await (await fetch(src)).arrayBuffer();
        return (await new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes)).length;
    }"""
    kinds = "mp3 mp3", "ogg libopus", "webm vorbis", "flac flac", "mp4 aac", "webm libopus"
    for kind in kinds:
        data = tagged_sound(*kind.split())
        assert await measure(length, read_sound(data).data) == await measure(length, data), kind
