// How TypeScript checks the names in a graph. A name whose type has been widened to `string` passes.
import type {
  BlendSpaceSpec,
  ConditionSpec,
  MachineLayerSpec,
  MachineSpec,
  StateSpec,
  TransitionSpec,
} from "../model/machine-spec.js";

/** The graph of a plain `StateMachine`, which takes any name. */
// biome-ignore lint/suspicious/noExplicitAny: only this lets a machine of any graph be assigned to a plain one.
export type AnyGraph = any;

type Field<Owner, Name extends keyof MachineSpec> = unknown extends Owner
  ? NonNullable<MachineSpec[Name]>
  : Name extends keyof Owner
    ? NonNullable<Owner[Name]>
    : Record<never, never>;

/** The paths of a graph's states. `Leaves` leaves out those that have states of their own. */
export type StateName<Graph, Leaves = false, States = Field<Graph, "states">> = string extends keyof States
  ? string
  : {
      [Name in keyof States & string]: States[Name] extends { readonly states: object }
        ? (Leaves extends true ? never : Name) | `${Name}/${StateName<States[Name], Leaves>}`
        : Name;
    }[keyof States & string];

/** A graph's layers, by their names. */
export type Layers<Spec> = Field<Spec, "layers">;
/** The names of a graph's layers. */
export type LayerName<Spec> = keyof Layers<Spec> & string;

/** The names of the states of a graph and of its layers. */
export type AnyStateName<Spec> =
  StateName<Spec> | { [Name in LayerName<Spec>]: StateName<Layers<Spec>[Name]> }[LayerName<Spec>];

type Params<Spec> = Field<Spec, "params">;

type ParamsOf<Spec, Kind> = {
  [Name in keyof Params<Spec> & string]: [Extract<Params<Spec>[Name], Kind>] extends [never] ? never : Name;
}[keyof Params<Spec> & string];

/** The names of a graph's parameters that are numbers, or true or false. */
export type ValueName<Spec> = ParamsOf<Spec, number | boolean>;
/** The names of a graph's triggers. */
export type TriggerName<Spec> = ParamsOf<Spec, string | object>;

type Widened<Value> = Value extends number ? number : Value extends boolean ? boolean : never;
/** The type of one parameter: `number` or `boolean`. */
export type ValueOf<Spec, Name> = Widened<Params<Spec>[Name & keyof Params<Spec>]>;

/** Each text in `Given`, which may be a list, must be one of `Known`. */
type Among<Given, Known> = Given extends string
  ? string extends Given
    ? Given
    : Known
  : Given extends readonly unknown[]
    ? { readonly [Index in keyof Given]: Among<Given[Index], Known> }
    : Given;

type CheckedWhen<When, Spec> = {
  readonly [Name in keyof When]: string extends Name
    ? When[Name]
    : When[Name] extends undefined
      ? undefined
      : Name extends ValueName<Spec>
        ?
            | ValueOf<Spec, Name>
            | (number extends ValueOf<Spec, Name> ? ConditionSpec : { readonly not: boolean })
        : Name extends TriggerName<Spec>
          ? boolean extends When[Name]
            ? boolean
            : true
          : "there is no such parameter";
};

type CheckedTransition<Transition, Graph, Spec> = {
  readonly [Key in keyof Transition]: Key extends "from"
    ? Among<Transition[Key], StateName<Graph> | (Transition[Key] extends string ? "*" : never)>
    : Key extends "to"
      ? Among<Transition[Key], StateName<Graph>>
      : Key extends "when"
        ? CheckedWhen<Transition[Key], Spec>
        : Key extends keyof TransitionSpec
          ? Transition[Key]
          : "there is no such field";
};

type CheckedTransitions<List, Graph, Spec> = {
  readonly [Index in keyof List]: CheckedTransition<List[Index], Graph, Spec>;
};

type CheckedMembers<Members, Spec> = string extends keyof Members
  ? Members
  : { readonly [Name in keyof Members]: Checked<Members[Name], Spec> };

/** A graph, a layer, a state or a blend space, with only the names that `Spec` has. */
export type Checked<Part, Spec = Part> = {
  readonly [Key in keyof Part]: Key extends "start"
    ? Among<Part[Key], StateName<Part>>
    : Key extends "speed" | "weight" | "by"
      ? Among<Part[Key], ValueName<Spec>>
      : Key extends "states" | "layers"
        ? CheckedMembers<Part[Key], Spec>
        : Key extends "blend"
          ? Checked<Part[Key], Spec>
          : Key extends "transitions"
            ? CheckedTransitions<Part[Key], Part, Spec>
            : Key extends keyof (MachineSpec & MachineLayerSpec & StateSpec & BlendSpaceSpec)
              ? Part[Key]
              : "there is no such field";
};
