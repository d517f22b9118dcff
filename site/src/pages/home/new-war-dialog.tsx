import "./new-war-dialog.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { callApi, type Schemas } from "../../lib/api";
import { useAsyncAction } from "../../lib/async-action";
import { formatCount } from "../../lib/format";
import { OutlookText, useOutlook } from "../../lib/outlook";
import { type BotLevel, createWar, type WarSettings } from "./create-war";
import { CheckboxField, type Choices, OptionField, readOption, SelectField } from "./fields";
import { findValidSeatCount, GAMES, type GameInfo } from "./games";
import { ClockFields, NextFridayField, readPace } from "./pace-fields";
import { PresetList } from "./presets";

type Kind = WarSettings["pace"]["kind"];

const PACES: Record<Kind, string> = {
  blitz: "Blitz: at the table’s speed",
  weekly: "Weekly: to Friday night",
  epic: "Epic: waits for everyone",
};

const OPPONENT_CHOICES: Choices = [
  ["", "People"],
  ["easy", "Easy bots"],
  ["normal", "Normal bots"],
  ["hard", "Hard bots"],
];

const TABLE_OPTIONS = [
  { name: "practice", label: "Practice", description: "Offers suggested orders. Gives no season credit." },
  {
    name: "private_messages",
    label: "Private messages",
    description: "Generals can write to each other in private. The table talk stays public.",
    isChecked: true,
    isForSeries: true,
  },
  {
    name: "honors_vacation",
    label: "Honor vacations",
    description: "The clock waits for a player on vacation. Only with turns of four hours or more.",
    isChecked: true,
  },
];

const buildCountChoices = (counts: number[], noun: string): Choices =>
  counts.map((count) => [count, formatCount(count, noun)]);

const listOptions = (game: GameInfo) => Object.entries(game.options.properties ?? {});

function readSettings(form: FormData, game: GameInfo): WarSettings {
  const readNumber = (name: string) => Number(form.get(name));
  const pace = readPace(form);
  return {
    game: form.get("game") as WarSettings["game"],
    options: Object.fromEntries(
      listOptions(game).map(([name, schema]) => [name, readOption(form, `-${name}`, schema)]),
    ),
    seats: readNumber("seats"),
    pace,
    private: form.has("private"),
    practice: form.has("practice"),
    private_messages: form.has("private_messages"),
    honors_vacation: form.has("honors_vacation"),
  };
}

type TableRequest = Pick<Schemas["Preset"], "name" | "terms" | "bots">;

/** Collapsed fields, whose `labels` are listed under the title. It expands when one of them fails validation. */
function FieldGroup({ title, labels, children }: { title: string; labels: string[]; children: ComponentChildren }) {
  return (
    <details onInvalidCapture={(event) => event.currentTarget.toggleAttribute("open", true)}>
      <summary>
        <b>{title}</b> <span class="small muted">{labels.join(", ")}</span>
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}

/** Uses the dialog for another page's purpose. */
export interface DialogVariant {
  title: string;
  submitLabel: string;
  /** Shown before the table's own fields. */
  fields?: ComponentChildren;
  /** Hides the fields that describe one table: its seats, rivals, name, outlook, practice, vacations and saved settings. */
  isSeries?: boolean;
  isAlwaysPrivate: boolean;
  /** `form` is absent when saved settings are used. */
  onSubmit(table: TableRequest, form?: FormData): Promise<void>;
  onClose(): void;
}

/** Opens from any button with a `data-game`, or at once if it has a `variant`. */
export function NewWarDialog({ variant }: { variant?: DialogVariant }) {
  const isSingleTable = !variant?.isSeries;
  const dialog = useRef<HTMLDialogElement>(null);
  const [name, setName] = useState("conquest");
  const [kind, setKind] = useState("blitz");
  const [seats, setSeats] = useState<number>();
  const [opponents, setOpponents] = useState("");
  const [isOpened, setIsOpened] = useState(!!variant);
  const { isBusy, errorMessage, setErrorMessage, runAction } = useAsyncAction();
  const game = GAMES.get(name as WarSettings["game"]) as GameInfo;

  const seatCount = game.seats.find((count) => count === seats) ?? game.seats[0];
  const [outlookRequest, setOutlookRequest] = useState<Schemas["OutlookRequest"] | null>(null);
  const outlookState = useOutlook(outlookRequest);

  /** Does nothing while a field is invalid, as when a number is being typed. */
  function updateOutlook() {
    const form = dialog.current?.querySelector("form");
    if (!isOpened || !isSingleTable || !form || form.querySelector("[type=number]:invalid")) return;
    const terms = readSettings(new FormData(form), game);
    const request = { terms, bot_count: opponents ? terms.seats - 1 : 0 };
    if (JSON.stringify(request) !== JSON.stringify(outlookRequest)) setOutlookRequest(request);
  }
  const [editCount, setEditCount] = useState(0);
  useEffect(updateOutlook, [isOpened, name, editCount]);

  useEffect(() => {
    if (variant) dialog.current?.showModal();
    for (const opener of document.querySelectorAll<HTMLElement>("button[data-game]")) {
      opener.onclick = () => {
        setName(opener.dataset.game ?? "");
        setErrorMessage("");
        setIsOpened(true);
        dialog.current?.showModal();
      };
    }
  }, []);

  const submitTable = (table: TableRequest, form?: FormData) =>
    variant ? variant.onSubmit(table, form) : createWar(table.terms, table.bots, table.name);

  function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const settings = readSettings(form, game);
    const level = form.get("rivals") as BotLevel | "" | null;
    const bots: BotLevel[] = level ? Array(settings.seats - 1).fill(level) : [];
    const table = { name: `${form.get("table-name") ?? ""}`, terms: settings, bots };
    runAction(async () => {
      if (form.has("save")) await callApi("put", "/api/me/presets", { body: table, idempotent: true });
      await submitTable(table, form);
    });
  }

  function handleEdit({ target, currentTarget }: Event) {
    if (isSingleTable && (target as HTMLInputElement).name.startsWith("-"))
      setSeats(findValidSeatCount(game, readSettings(new FormData(currentTarget as HTMLFormElement), game)));
    setErrorMessage("");
    setEditCount((count) => count + 1);
  }

  const gameOptions = listOptions(game);
  const tableOptions = TABLE_OPTIONS.filter(({ isForSeries }) => isSingleTable || isForSeries);
  const titles: Choices = [...GAMES].map(([value, { title }]) => [value, title]);
  return (
    <dialog ref={dialog} aria-labelledby="new-war-title" onClose={variant?.onClose}>
      <form class="stack new-war-form" onSubmit={handleSubmit} onInput={handleEdit} onChange={handleEdit}>
        <h2 id="new-war-title">{variant?.title ?? "Open a table"}</h2>
        {variant?.fields}
        {isOpened && isSingleTable && <PresetList isBusy={isBusy} onOpen={submitTable} runAction={runAction} />}
        <SelectField
          name="game"
          label="Game"
          choices={titles}
          selected={name}
          description={game.pitch}
          onChange={setName}
        />
        <SelectField name="pace" label="Pace" choices={Object.entries(PACES)} selected={kind} onChange={setKind} />
        <div class="choices">
          {isSingleTable && (
            <SelectField
              name="seats"
              label="Seats"
              choices={buildCountChoices(game.seats, "seat")}
              selected={seatCount}
              onChange={(count) => setSeats(+count)}
            />
          )}
          {isSingleTable && seatCount !== 1 && (
            <SelectField
              name="rivals"
              label="Against"
              choices={OPPONENT_CHOICES}
              selected={opponents}
              onChange={setOpponents}
            />
          )}
          {kind === "epic" && (
            <SelectField name="weeks" label="Length" choices={buildCountChoices([1, 2, 3, 4], "week")} />
          )}
          {kind === "blitz" && !game.runs_its_own_length && (
            <SelectField
              name="turns"
              label="Length"
              choices={[...buildCountChoices([7, 15, 30], "turn"), [0, "No limit"]]}
            />
          )}
          <ClockFields kind={kind} />
          {isSingleTable && (
            <label class="field">
              <span>Table name</span>
              <input name="table-name" maxLength={40} placeholder="Optional" autocomplete="off" />
            </label>
          )}
        </div>
        {kind === "weekly" && <NextFridayField outlook={outlookState.outlook} />}
        {isSingleTable && <OutlookText {...outlookState} />}
        {!variant?.isAlwaysPrivate && (
          <CheckboxField
            name="private"
            label="Private"
            description={`Unlisted. Only ${variant ? "the club’s members" : "people with your invitation link"} can join.`}
          />
        )}
        {isSingleTable && (
          <CheckboxField
            name="save"
            label="Save these settings"
            description="Under the table’s name, to reuse in one tap."
          />
        )}
        {gameOptions.length > 0 && (
          <FieldGroup
            title={`${game.title} options`}
            labels={gameOptions.map(([option, { title }]) => title ?? option)}
          >
            {gameOptions.map(([option, schema]) => (
              <OptionField key={`${name} ${option}`} name={`-${option}`} schema={schema} />
            ))}
          </FieldGroup>
        )}
        <FieldGroup title="Table options" labels={tableOptions.map(({ label }) => label)}>
          {tableOptions.map((option) => (
            <CheckboxField key={option.name} {...option} />
          ))}
        </FieldGroup>
        <div class="row actions">
          <p class="notice error" role="alert">
            {errorMessage}
          </p>
          <button type="submit" class="primary" disabled={isBusy}>
            {variant?.submitLabel ?? "Open the table"}
          </button>
          <button type="button" class="quiet" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
        </div>
      </form>
    </dialog>
  );
}
